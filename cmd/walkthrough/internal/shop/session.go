package shop

import (
	"crypto/rand"
	"net/http"
	"strings"
)

const sessionCookie = "shop_session"

func (s *Shop) signedIn(r *http.Request) bool {
	cookie, err := r.Cookie(sessionCookie)
	return err == nil && s.sessions[cookie.Value]
}

// private keeps visitors out.
func (s *Shop) private(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.signedIn(r):
			next(w, r)
		case strings.HasPrefix(r.URL.Path, "/api/"):
			writeJSON(w, http.StatusUnauthorized, map[string]string{"error": "Sign in first."})
		default:
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	}
}

func (s *Shop) signInForm(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, "login.html", view{Title: "Sign in"})
}

func (s *Shop) signIn(w http.ResponseWriter, r *http.Request) {
	if r.PostFormValue("username") != Customer || r.PostFormValue("password") != s.password {
		s.render(w, r, http.StatusUnprocessableEntity, "login.html", view{Title: "Sign in", Problem: "Wrong username or password."})
		return
	}
	token := rand.Text()
	s.sessions[token] = true
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: token, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	http.Redirect(w, r, "/orders", http.StatusSeeOther)
}
