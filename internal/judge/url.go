package judge

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"walkthrough/internal/route"
)

// decoded undoes the percent-encoding of an address or a part of one, unless that is malformed.
func decoded(address string) string {
	plain, err := url.QueryUnescape(address)
	if err != nil {
		return address
	}
	return plain
}

// sameURL compares the origin, query and fragment only where want names them.
// Percent-encoding, the order of parameters and a trailing slash make no difference.
func sameURL(got, want string) bool {
	a, errA := url.Parse(got)
	b, errB := url.Parse(want)
	if errA != nil || errB != nil {
		return got == want
	}
	return strings.TrimSuffix(a.Path, "/") == strings.TrimSuffix(b.Path, "/") &&
		(b.Host == "" || a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)) &&
		(b.RawQuery == "" || maps.EqualFunc(route.Query(a), route.Query(b), slices.Equal)) &&
		(b.Fragment == "" || a.Fragment == b.Fragment)
}
