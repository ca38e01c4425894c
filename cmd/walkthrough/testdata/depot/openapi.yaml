openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /api/orders/{id}/refund:
    post:
      summary: Refund a returned order
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses: {"200": {description: Refunded}}
