package main

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	tableRows = 5000
	// stockDelay is how long the page's own request takes, so that every check has to wait.
	stockDelay = 20 * time.Millisecond
)

const frame = `<!doctype html><html lang="en"><title>%[1]s</title><link rel="icon" href="data:,">
<h1>%[1]s</h1><p id="stock" role="status"></p>%[2]s
<script>
document.addEventListener("click", async (event) => {
  const item = event.target.dataset.item;
  if (item) document.getElementById("stock").textContent = await (await fetch("/stock/" + item)).text();
});
</script>`

// site serves a page for each item, one page with a long table, and a JSON API.
func site() http.Handler {
	var table strings.Builder
	table.WriteString("<table><thead><tr><th>Code<th>Name<th>Price<th>Stock<tbody>")
	for n := 1; n <= tableRows; n++ {
		fmt.Fprintf(&table, `<tr><td>SKU%05[1]d<td>Item %[1]d<td>%[2]d.50<td><button data-item="%[1]d">Show stock</button>`, n, n%90)
	}
	table.WriteString("</table>")

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, frame, "Warehouse", "") })
	mux.HandleFunc("GET /catalog", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, frame, "Catalog", &table) })
	item := func(prefix string, serve func(http.ResponseWriter, int)) {
		mux.HandleFunc("GET "+prefix+"{n}", func(w http.ResponseWriter, r *http.Request) {
			var n int
			if _, err := fmt.Sscan(r.PathValue("n"), &n); err != nil {
				http.NotFound(w, r)
				return
			}
			serve(w, n)
		})
	}
	item("/items/", func(w http.ResponseWriter, n int) {
		fmt.Fprintf(w, frame, fmt.Sprint("Item ", n), fmt.Sprintf(`<button data-item="%d">Show stock</button>`, n))
	})
	item("/stock/", func(w http.ResponseWriter, n int) {
		time.Sleep(stockDelay)
		fmt.Fprintf(w, "Item %d is in stock", n)
	})
	item("/api/items/", func(w http.ResponseWriter, n int) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id": %[1]d, "name": "Item %[1]d", "price": 12.50, "tags": ["new", "boxed"]}`, n)
	})
	return mux
}
