package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/diag"
)

// dial connects to a running browser, by its ws:// address or its http:// one.
func dial(ctx context.Context, address string) (transport, error) {
	socket, err := socketAddress(ctx, address)
	wire := &cdp.WebSocket{}
	if err == nil {
		// rod's own key is not the 16 bytes in base64 that a proxy on the way may insist on.
		err = wire.Connect(ctx, socket, http.Header{"Sec-WebSocket-Key": {"d2Fsa3Rocm91Z2gta2V5IQ=="}})
	}
	if err != nil {
		return nil, diag.At(diag.Pos{}, "cannot reach the browser that --browser-url names: %v", err).
			Then("start Chromium with --remote-debugging-port=9222, and give http://HOST:9222 or its ws:// address")
	}
	return wire, nil
}

func socketAddress(ctx context.Context, address string) (string, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	given, err := url.Parse(address)
	if err != nil || given.Scheme == "ws" || given.Scheme == "wss" {
		return address, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, given.JoinPath("json/version").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&version) != nil || version.WebSocketDebuggerURL == "" {
		return "", fmt.Errorf("%s answers, but not as a browser", given.Host)
	}
	socket, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil {
		return "", err
	}
	socket.Scheme, socket.Host = strings.Replace(given.Scheme, "http", "ws", 1), given.Host
	return socket.String(), nil
}

// The protocol carries a response in one message.
const largestRelayed = 64 << 20

// relay sends a remote browser's request through the lane's transport, and hands back the response.
func (p *page) relay(id proto.TargetSessionID, paused proto.FetchRequestPaused) {
	var answer proto.Request = proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonFailed}
	if fulfilled, err := p.roundTrip(paused); err == nil {
		answer = fulfilled
	}
	p.tab.browser.conn.post(id, answer)
}

func (p *page) roundTrip(paused proto.FetchRequestPaused) (*proto.FetchFulfillRequest, error) {
	var sent bytes.Buffer
	for _, entry := range paused.Request.PostDataEntries {
		sent.Write(entry.Bytes)
	}
	request, err := http.NewRequestWithContext(p.life, paused.Request.Method, paused.Request.URL, &sent)
	if err != nil {
		return nil, err
	}
	for name, value := range paused.Request.Headers {
		request.Header.Set(name, value.Str())
	}
	// The browser adds this only on its way to the network, and a transport needs it to tell a page from a picture.
	request.Header.Set("Sec-Fetch-Dest", destinationOf(paused.ResourceType))
	request.Header.Del("Accept-Encoding")
	response, err := p.tab.lane.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, largestRelayed))
	if err != nil {
		return nil, err
	}
	answer := &proto.FetchFulfillRequest{RequestID: paused.RequestID, ResponseCode: response.StatusCode, Body: body}
	if http.StatusText(response.StatusCode) == "" {
		answer.ResponsePhrase = "Unknown"
	}
	for name, values := range response.Header {
		for _, value := range values {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return answer, nil
}

func destinationOf(kind proto.NetworkResourceType) string {
	switch kind {
	case proto.NetworkResourceTypeDocument, proto.NetworkResourceTypeImage, proto.NetworkResourceTypeFont, proto.NetworkResourceTypeScript:
		return strings.ToLower(string(kind))
	case proto.NetworkResourceTypeStylesheet:
		return "style"
	}
	return "empty"
}

// deadProxy is an address that can never be resolved.
const deadProxy = "fence.invalid:9"
