package route

import (
	"net/url"
	"strings"
)

// Query gives an address's parameters. Some applications part them with semicolons, and net/url drops such pairs unread.
func Query(u *url.URL) url.Values {
	values, _ := url.ParseQuery(strings.ReplaceAll(u.RawQuery, ";", "&")) // what parses is kept
	return values
}
