package shop

import (
	"encoding/json"
	"net/http"
)

func (s *Shop) apiProducts(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, s.products)
}

func (s *Shop) apiOrders(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, s.orders)
}

func (s *Shop) apiOrder(w http.ResponseWriter, _ *http.Request, o *order) {
	writeJSON(w, http.StatusOK, o)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}
