package effect

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

var localSuffixes = []string{".localhost", ".local", ".internal", ".svc", ".localdomain"}

// outside reports whether a host lies beyond the environment: it is not the
// target's own, nor a loopback or private address, nor a name that only a local network resolves.
func (e *Evidence) outside(host string) bool {
	host = strings.ToLower(host)
	if e.intake.BaseURL != nil && host == strings.ToLower(e.intake.BaseURL.Hostname()) {
		return false
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsLoopback() && !ip.IsPrivate() && !ip.IsUnspecified()
	}
	return strings.Contains(host, ".") && !slices.ContainsFunc(localSuffixes, func(s string) bool { return strings.HasSuffix(host, s) })
}

// elsewhere reports whether a step's own request goes to an outside host that
// the intake does not list, and for which its Isolation claim cannot speak.
func (e *Evidence) elsewhere(path string) bool {
	address, err := url.Parse(path)
	if err != nil || !e.outside(address.Hostname()) {
		return false
	}
	return !slices.ContainsFunc(e.intake.AllowedHosts, func(allowed string) bool {
		suffix, wild := strings.CutPrefix(allowed, "*")
		return allowed == address.Host || allowed == address.Hostname() || wild && strings.HasSuffix(address.Hostname(), suffix)
	})
}
