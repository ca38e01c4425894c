// Package shop is the small web shop that the demo walks through. It keeps its
// data in memory, and has one bug on purpose: see placeOrder.
package shop

import (
	"fmt"
	"html/template"
	"net/http"
	"sync"
)

// Customer is the one account.
const Customer = "robin"

// Shop serves the pages and the API.
type Shop struct {
	password  string
	templates *template.Template
	outbound  *http.Client

	mu       sync.Mutex
	sessions map[string]bool
	products []product
	orders   []*order
}

type product struct {
	Name  string `json:"name"`
	Cents int    `json:"cents"`
	Stock int    `json:"stock"`
	About string `json:"about"`
}

// New makes a shop in which Customer signs in with the password.
func New(password string) http.Handler {
	s := &Shop{
		password:  password,
		templates: template.Must(template.New("").Funcs(template.FuncMap{"money": money}).ParseFS(pages, "pages/*.html")),
		outbound:  &http.Client{Transport: unplugged{}},
		sessions:  map[string]bool{},
		products: []product{
			{"Trail mug", 1400, 24, "Enamel on steel. It chips, and looks the better for it."},
			{"Wool blanket", 8900, 7, "Heavy enough for a porch in October."},
			{"Field notebook", 650, 120, "Forty-eight pages that do not mind the rain."},
		},
		orders: []*order{
			{Number: 1001, Product: "Wool blanket", Quantity: 1, Cents: 8900, Status: delivered},
			{Number: 1002, Product: "Field notebook", Quantity: 3, Cents: 1950, Status: pending},
		},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /login", s.signInForm)
	mux.HandleFunc("POST /login", s.signIn)
	mux.HandleFunc("GET /orders", s.private(s.listOrders))
	mux.HandleFunc("GET /orders/new", s.private(s.orderForm))
	mux.HandleFunc("POST /orders", s.private(s.placeOrder))
	mux.HandleFunc("GET /orders/{number}", s.private(s.withOrder(s.showOrder)))
	mux.HandleFunc("POST /orders/{number}/cancel", s.private(s.withOrder(s.cancelOrder)))
	mux.HandleFunc("POST /orders/{number}/receipt", s.private(s.withOrder(s.emailReceipt)))
	mux.HandleFunc("GET /api/products", s.apiProducts)
	mux.HandleFunc("GET /api/orders", s.private(s.apiOrders))
	mux.HandleFunc("GET /api/orders/{number}", s.private(s.withOrder(s.apiOrder)))
	return s.oneAtATime(mux)
}

func (s *Shop) oneAtATime(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

// view is what a page shows.
type view struct {
	Title, Notice, Problem string
	Customer               string
	Products               []product
	Orders                 []*order
	Order                  *order
}

func (s *Shop) render(w http.ResponseWriter, r *http.Request, status int, page string, v view) {
	if s.signedIn(r) {
		v.Customer = Customer
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = s.templates.ExecuteTemplate(w, page, v) // it fails only if the browser has gone
}

func (s *Shop) home(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, "home.html", view{Title: "Products", Products: s.products})
}

func money(cents int) string { return fmt.Sprintf("$%.2f", float64(cents)/100) }
