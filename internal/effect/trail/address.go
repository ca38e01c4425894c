package trail

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/route"
)

var (
	isAddressKey = sink.Pattern(`^(_?(base|prefix|root|api|request|endpoint|smtp)?_?(url|uri|address|addr|host(name)?|endpoint)|server|service|CURLOPT_URL)$`)
	// joiner matches calls of which any argument may be, or stand in for, the address.
	joiner = sink.Pattern(`(env|config|setting|propert|getor|\.fetch$|join|^url$|^uri$|\.ur[il]$|\.or$|orelse|default|getvalue|getstring|flag\.string)`)
	// pointer matches calls that make an address, a request or a client from their first argument.
	pointer  = sink.Pattern(`(^|\.)(new\w*|create\w*|parse\w*|from\w*|start|dial\w*|connect\w*|open|target|resolve|trim\w*|rstrip|str|string|curl_init|\w*(url|uri|host|address|request|requestmessage|client|connection|smtp|smtp_ssl|transport|post|put|hook))$`)
	withHost = regexp.MustCompile(`(?i)^\s*(?:https?|wss?|smtps?|grpcs?)://(?:[^/@]*@)?(\[[^\]]+\]|[^/:?#\s]+)`)
	bareHost = regexp.MustCompile(`(?i)^((?:[a-z0-9-]+\.)+(?:com|net|org|io|co|dev|app|cloud|ai|us|uk|eu|de|fr|nl|ch|ca|au|in|example|test|invalid|local|internal)|localhost|\d+\.\d+\.\d+\.\d+)(?::|$)`)
)

// addressIn gives the strings in a value that may say where something is sent.
// An object counts by its keys, so that a link in a message's body is not taken for its address.
func (m *machine) addressIn(v value, deep bool) value {
	return v.each(func(t *thing) value {
		switch {
		case t.kind == text:
			return one(t)
		case t.kind == foreign:
			return t.address
		case !deep || t.kind != list && t.kind != instance:
			return nil
		}
		var found value
		for _, key := range where(t.fields.names(), isAddressKey) {
			found = union(found, m.addressIn(m.read(t.fields[key]), false))
			if service := t.fields[key].value.text(); key == "service" && service != "" { // nodemailer's well-known services
				found = union(found, textOf(strings.ToLower(service)+".com"))
			}
		}
		return found
	})
}

// firstAddress gives the address among a call's arguments: under its key, or first but for a context and a method.
func (m *machine) firstAddress(given args) value {
	var found value
	for _, a := range where(given, func(a arg) bool { return isAddressKey(a.key) }) {
		found = union(found, m.addressIn(a.value, false))
	}
	return union(found, m.addressIn(addressArgument(given).value, true))
}

func addressArgument(given args) arg {
	for _, a := range given.unnamed() {
		name := strings.ToLower(a.node.Dotted())
		isMethod := route.IsMethod(strings.ToUpper(a.value.text())) || strings.Contains(name, "method")
		if !isMethod && !strings.Contains(name, "ctx") && !strings.Contains(name, "context") {
			return a
		}
	}
	return arg{}
}

// addressGiven gives what a call that is no sink adds to the address of its result.
func (m *machine) addressGiven(at site, callee *thing) value {
	switch {
	case strings.HasPrefix(callee.text, "curl_setopt"):
		address := m.addressIn(at.args.at(1).only(list), true)
		if len(at.args) > 2 && isAddressKey(at.args[1].node.Dotted()) {
			address = spelled(at.args.at(2))
		}
		for _, handle := range at.args.at(0) {
			change(m, &handle.address, union(handle.address, address))
		}
		return nil
	case callee.text == "file_get_contents" && len(hostsOf(spelled(at.args.at(0)))) > 0, callee.text == "file_get_contents" && len(at.args) > 2:
		m.sendTo(at, sink.Sink{Kind: sink.Request, Addressed: true}, callee)
		return nil
	case strings.HasSuffix(callee.text, ".CreateClient"):
		return m.addresses[at.args.at(0).text()]
	case joiner(callee.text):
		return union(m.addressIn(at.args.unnamed().values(), false), m.addressIn(at.args.option("default", "host"), false))
	case pointer(callee.text) || at.node != nil && at.node.Kind == syntax.New:
		return m.firstAddress(at.args)
	}
	return m.firstAddress(where(at.args, func(a arg) bool { return a.key != "" }))
}

func givesWrite(given args) bool {
	isWrite := func(word string) bool { return route.IsMethod(word) && !route.Reads(word) }
	return given.option("body", "data", "json") != nil ||
		slices.ContainsFunc(given.option("method"), func(t *thing) bool { return !route.Reads(strings.ToUpper(t.text)) }) ||
		slices.ContainsFunc(given, func(a arg) bool {
			return isWrite(strings.ToUpper(a.value.text())) || strings.Contains(strings.ToLower(a.node.Dotted()), "method") && !route.Reads(a.value.text()) ||
				slices.ContainsFunc(a.value, func(t *thing) bool { return t.writes })
		})
}

// hostsOf gives the hosts that are written out in addresses.
func hostsOf(addresses value) []Host {
	var hosts []Host
	for _, t := range addresses.only(text) {
		match := withHost.FindStringSubmatch(t.text)
		if match == nil {
			match = bareHost.FindStringSubmatch(t.text)
		}
		if match == nil {
			continue
		}
		name := strings.Trim(placeholder.ReplaceAllString(match[1], "*"), "[]")
		name = strings.TrimRight(name, "*") // a path or a port that is not known
		known := name != "" && !strings.ContainsAny(name, "{%‹") && !strings.HasSuffix(name, ".") && (!strings.Contains(name, "*") || bareHost.MatchString(strings.ReplaceAll(name, "*", "x")))
		if known && !slices.ContainsFunc(hosts, func(h Host) bool { return h.Name == name }) {
			hosts = append(hosts, Host{name, t.pos})
		}
	}
	return hosts
}

// sendTo records a call to a sink.
func (m *machine) sendTo(at site, s sink.Sink, callee *thing) {
	address := callee.address
	if s.Addressed || strings.Contains(callee.text, "email.Email") {
		address = union(m.firstAddress(at.args), address)
	}
	if s.Setting != "" {
		address = union(address, m.addressIn(union(m.setting(s.Setting), m.field(&thing{fields: m.decorations}, s.Setting)), false))
	}
	if callee.class != nil {
		address = union(address, m.baseURI(callee.class))
	}
	hosts := hostsOf(address)
	if s.Host != "" && !slices.ContainsFunc(hosts, func(h Host) bool { return h.Name == "localhost" || h.Name == "127.0.0.1" }) {
		hosts = []Host{{Name: s.Host}}
	}
	if s.Kind == sink.Request {
		words := strings.Join(union(address, spelled(at.args.option("host", "hostname", "url"))).texts(), " ")
		if given := addressArgument(at.args); given.value != nil {
			words += " " + given.node.Dotted() + " " + strings.Join(spelled(given.value).texts(), " ")
		}
		s.Kind = sink.Suggest(words)
	}
	writes := callee.writes || givesWrite(at.args) || len(at.args) > 1 && strings.HasSuffix(callee.text, "urlopen")
	m.send(at, Send{Kind: s.Kind, Hosts: hosts, Reads: s.Addressed && (sink.Fetches(callee.text) || sink.FetchesByDefault(callee.text) && !writes)})
}

// baseURI gives the address that a Ruby class sets for its own requests.
func (m *machine) baseURI(c *class) value {
	var found value
	for _, n := range classCalls(c, "base_uri") {
		found = union(found, m.addressIn(m.arguments(c.inside(c.scope, c.thing), n.Kids).at(0), false))
	}
	return found
}

// configured gives what a @Value annotation puts into a field or a parameter: a setting, or its default.
func (m *machine) configured(s *scope, n *syntax.Node) value {
	for _, tag := range n.Tags {
		if syntax.Last(tag.Dotted()) == "Value" {
			return settingText(m.arguments(s, tag.Kids).at(0))
		}
	}
	return nil
}

// settingText reads "${name:default}".
func settingText(v value) value {
	return v.only(text).each(func(t *thing) value {
		inner, isSetting := strings.CutPrefix(t.text, "${")
		if !isSetting {
			return one(t)
		}
		name, fallback, _ := strings.Cut(strings.TrimSuffix(inner, "}"), ":")
		return value{{kind: text, text: "‹" + name + "›"}, {kind: text, text: fallback, pos: t.pos}}
	})
}

// remoteInterface records a call to an interface from which a library makes an HTTP client.
func (m *machine) remoteInterface(at site, f *thing) bool {
	for _, tag := range f.class.node.Tags {
		if oneOf(syntax.Last(tag.Dotted()), "feignclient httpexchange registerrestclient") {
			address := settingText(m.arguments(f.scope, tag.Kids).option("url", "baseuri"))
			m.send(at, Send{Kind: sink.Suggest(f.class.name()), Hosts: hostsOf(address)})
			return true
		}
	}
	return false
}

// wiredAddress gives the address that the set-up gave to the client that a class is handed.
func (m *machine) wiredAddress(s *scope, client string) value {
	address := m.addresses[syntax.Last(client)]
	if s.class != nil && strings.Contains(client, "Client") {
		address = union(address, m.addresses[s.class.name()])
	}
	return address
}
