package shop

import (
	"errors"
	"net/http"
	"net/url"
)

// mailProvider is written into the code, so no setting can point it at a catcher.
const mailProvider = "https://api.mail-provider.example/v1/messages"

func (s *Shop) emailReceipt(w http.ResponseWriter, r *http.Request, o *order) {
	if err := s.sendMail("Your receipt", "You paid "+money(o.Cents)+" for: "+o.Product); err != nil {
		http.Error(w, "The receipt could not be sent: "+err.Error(), http.StatusBadGateway)
		return
	}
	backTo(w, r, o, "Your receipt is on its way.")
}

func (s *Shop) sendMail(subject, text string) error {
	response, err := s.outbound.PostForm(mailProvider, url.Values{"to": {Customer}, "subject": {subject}, "text": {text}})
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// unplugged stands in for the network, so that nothing leaves this machine whatever is confirmed.
type unplugged struct{}

func (unplugged) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("the demo shop is not connected to anything")
}
