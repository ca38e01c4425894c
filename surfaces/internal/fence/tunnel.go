package fence

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
)

// tlsHandshake is the first byte of a TLS connection.
const tlsHandshake = 0x16

// tunnel is the inside of a CONNECT. The proxy never connects it to anything:
// it serves the requests in it like any others.
type tunnel struct {
	net.Conn
	scheme, host string
}

type tunnelKey struct{}

func withTunnel(ctx context.Context, conn net.Conn) context.Context {
	if t, ok := conn.(*tunnel); ok {
		return context.WithValue(ctx, tunnelKey{}, t)
	}
	return ctx
}

func (p *proxy) openTunnel(w http.ResponseWriter, r *http.Request) {
	certificate, err := p.lane.fence.certificate()
	if guard, _ := p.lane.state(); err != nil || guard == nil {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer context.AfterFunc(r.Context(), func() { _ = conn.Close() })()
	first := make([]byte, 1)
	if _, err = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n"); err == nil {
		_, err = io.ReadFull(conn, first)
	}
	if err != nil {
		_ = conn.Close()
		return
	}
	peeked := &peekedConn{Conn: conn, reader: io.MultiReader(strings.NewReader(string(first)), conn)}
	if first[0] == tlsHandshake {
		p.tunnels.add(&tunnel{tls.Server(peeked, certificate.config), "https", strings.TrimSuffix(r.Host, ":443")})
	} else { // a plain WebSocket
		p.tunnels.add(&tunnel{peeked, "http", strings.TrimSuffix(r.Host, ":80")})
	}
}

type peekedConn struct {
	net.Conn
	reader io.Reader
}

func (c *peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// tunnels is the listener through which the proxy's server takes up tunnels.
type tunnels struct {
	address net.Addr
	opened  chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func newTunnels(address net.Addr) *tunnels {
	return &tunnels{address: address, opened: make(chan net.Conn), closed: make(chan struct{})}
}

func (t *tunnels) add(conn net.Conn) {
	select {
	case t.opened <- conn:
	case <-t.closed:
		_ = conn.Close()
	}
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.opened:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error {
	t.once.Do(func() { close(t.closed) })
	return nil
}

func (t *tunnels) Addr() net.Addr { return t.address }
