const express = require("express");
const app = express();

app.post("/orders", (req, res) => res.json(orders.push(req.body)));
app.post("/orders/:id/cancel", (req, res) => res.json(orders.splice(req.params.id, 1)));
app.post("/api/tags", (req, res) => res.status(201).json(tags.push(req.body)));
app.post("/api/refunds", async (req, res) => {
  await fetch("https://api.stripe.com/v1/refunds", { method: "POST" });
  res.status(202).json({ state: "refund queued" });
});
