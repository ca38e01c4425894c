package shop

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// PrintStock is the shop's command-line tool. It asks the shop at baseURL how many of each product are left.
func PrintStock(w io.Writer, baseURL string) error {
	client := &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{}} // no proxy: the shop is on loopback
	response, err := client.Get(baseURL + "/api/products")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var products []product
	if err := json.NewDecoder(response.Body).Decode(&products); err != nil {
		return fmt.Errorf("%s does not answer like the shop: %w", baseURL, err)
	}
	for _, p := range products {
		fmt.Fprintf(w, "%s: %d in stock\n", p.Name, p.Stock)
	}
	return nil
}
