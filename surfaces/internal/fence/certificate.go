package fence

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"time"
)

// certificate is what the proxy shows the browser for every host. Its key
// lives only in memory, and only the browser started with its hash trusts it.
type certificate struct {
	config *tls.Config
	spki   string
}

// SPKI gives the hash of the proxy's public key, for --ignore-certificate-errors-spki-list.
func (f *Fence) SPKI() (string, error) {
	c, err := f.certificate()
	return c.spki, err
}

func newCertificate() (certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return certificate{}, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "walkthrough fence"},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().AddDate(0, 1, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return certificate{}, err
	}
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	if err != nil {
		return certificate{}, err
	}
	sum := sha256.Sum256(public)
	return certificate{
		config: &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}},
		spki:   base64.StdEncoding.EncodeToString(sum[:]),
	}, nil
}
