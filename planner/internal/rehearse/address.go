package rehearse

import (
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/route"
	"walkthrough/internal/words"
)

var (
	recordID = regexp.MustCompile(`^(?:\d+|[0-9a-fA-F-]{16,}|[\w-]*\d[\w-]{11,})$`)
	// A short random key may hold no digit, but has more capitals than a name in camel case.
	randomKey = regexp.MustCompile(`^[\w-]{8,}$`)
	caseFlip  = regexp.MustCompile(`[a-z][A-Z\d]|\d[a-zA-Z]|[A-Z]{2}[a-z]`)

	// The query parameters that say what is to be done.
	operationParams = strings.Fields("action act do op operation cmd command method task")
	// Verbs beyond those of words.LooksLikeAction. No list is complete: these only overrule what looks like a read.
	moreVerbs = words.NewSet(
		`snooze claim unclaim dismiss done resolve assign unassign take acknowledge ack pin unpin mute unmute hide unhide flag unflag
		promote demote suspend unsuspend retry rerun renew finish postpone defer skip ignore remind notify submit save apply set make del
		generate regenerate flush rebuild reindex install uninstall upgrade clone fork merge transfer grant deny void release unlink
		detach kill terminate pause resume increment`)
	// These verbs name nothing that only reads, wherever in a link they stand.
	destroying = words.NewSet("delete del remove destroy drop purge erase wipe revoke trash unlink detach kill terminate approve reject")
	formWords  = words.NewSet("new add create edit change modify copy compose write upload import register signup login signin")
	viewWords  = words.NewSet(
		`view show list index home about help search browse explore detail overview summary history profile account admin dashboard
		board calendar inbox cart basket catalog catalogue shop store wiki blog forum roadmap timeline report preview page more next
		previous prev back first last contact faq log team staff people menu map feed chart schedule agenda queue backlog data info
		status password setup config manage welcome all find lookup query filter sort refresh reload load export download`)
	nounEnding = regexp.MustCompile(`[^su]s$|..(tion|sion|ment|ance|ence|ity|ory|ary|ing|ship|ness|ed)$`)
)

func isID(segment string) bool {
	return recordID.MatchString(segment) || randomKey.MatchString(segment) && len(caseFlip.FindAllString(segment, -1)) > len(segment)/4
}

// address is a URL as the link rule reads it.
type address struct {
	segments []string
	query    url.Values
}

func addressOf(href string) address {
	u, err := url.Parse(href)
	if err != nil {
		return address{}
	}
	return address{strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' }), route.Query(u)}
}

func (a address) path() string { return "/" + strings.Join(a.segments, "/") }

// operationParam names the query parameter that says what is to be done. One whose value is a verb goes before the others.
func (a address) operationParam() (found string) {
	for _, param := range operationParams {
		for _, name := range slices.Sorted(maps.Keys(a.query)) {
			said := words.Split(a.query.Get(name))
			switch {
			case !strings.EqualFold(strings.TrimLeft(name, "_"), param) || len(said) == 0:
			case isVerb(said[0]) && !formWords[said[0]] && !viewWords[said[0]] && param != "task":
				return name
			case found == "":
				found = name
			}
		}
	}
	return found
}

// operation gives the words that say what is asked for: those of an action parameter, or of the last segment that is no id.
func (a address) operation() []string {
	if name := a.operationParam(); name != "" {
		return words.Split(a.query.Get(name))
	}
	for _, segment := range slices.Backward(a.segments) {
		if !isID(segment) {
			return words.Split(strings.TrimSuffix(segment, path.Ext(segment)))
		}
	}
	return nil
}

// mark gives the part of the query that tells what is asked for: an action parameter, or else the parameters' names.
func (a address) mark() string {
	if name := a.operationParam(); name != "" {
		return "?" + url.Values{name: {a.query.Get(name)}}.Encode()
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(a.query)) {
		names = append(names, url.QueryEscape(name))
	}
	return strings.TrimSuffix("?"+strings.Join(names, "&"), "?")
}

func (a address) endsInID() bool { return len(a.segments) > 0 && isID(a.segments[len(a.segments)-1]) }

// namesRecord reports whether the address holds an id, in its path or its query.
func (a address) namesRecord() bool {
	for _, values := range a.query {
		if slices.ContainsFunc(values, isID) {
			return true
		}
	}
	return slices.ContainsFunc(a.segments, isID)
}

// pagingParams are spelled like verbs, but only pick what is shown.
var pagingParams = words.NewSet("start stop skip take hide")

// acts reports whether the address reads like an action. A long slug is a title, whatever words it holds.
func (a address) acts() bool {
	if said := a.operation(); len(said) > 0 && !a.leadsToForm() &&
		(len(said) <= 3 && isVerb(said[0]) || len(said) == 2 && isVerb(said[1])) {
		return true
	}
	if a.endsInID() && slices.Equal(a.operation(), []string{"add"}) {
		return true
	}
	for name := range a.query {
		if a.destroysBy(name) {
			return true
		}
		if strings.HasPrefix(name, "_") && a.operationParam() != "" {
			continue // a framework's own, beside the one that says what is asked for
		}
		if name = strings.ToLower(name); isVerb(name) && len(words.Split(name)) == 1 && !pagingParams[name] && !formWords[name] &&
			name != "apply" && name != "submit" {
			return true
		}
	}
	return false
}

var furtherOperation = regexp.MustCompile(`(?i)(?:action|act|op|cmd|mode|do)\d?$`)

// destroysBy reports whether a parameter asks for a removal beside whatever else is asked for: delete_member=4, subaction=remove_key.
func (a address) destroysBy(param string) bool {
	said := words.Split(param)
	if furtherOperation.MatchString(param) {
		said = words.Split(a.query.Get(param))
	}
	return len(said) > 0 && (destroying[said[0]] || destroying[said[len(said)-1]])
}

// leadsToForm reports whether the address is that of a form. One that adds a record which it names is not.
func (a address) leadsToForm() bool {
	said := a.operation()
	if len(said) == 0 || len(said) > 3 || slices.Contains(said, "to") || said[0] == "add" && a.endsInID() {
		return false
	}
	return formWords[said[0]] || formWords[said[len(said)-1]] && !isVerb(said[0])
}

// spellsForm reports whether what the address asks for is one word that has a link's word for a form at an end: Edit, to /useredit.
func (a address) spellsForm(word string) bool {
	said := a.operation()
	if len(said) != 1 || !formWords[word] || word == "add" {
		return false
	}
	rest := strings.TrimSuffix(strings.TrimPrefix(said[0], word), word)
	return rest != said[0] && !isVerb(rest)
}

// echoes reports whether the address asks for what a control's name says, in a word that names no thing.
func (a address) echoes(name string) bool {
	said := words.Split(name)
	if len(said) == 0 || isNoun(said[0]) || formWords[said[0]] {
		return false
	}
	asked := a.operation()
	return len(asked) > 0 && asked[0] == said[0] || a.query.Has(said[0]) && isID(a.query.Get(said[0]))
}

func isVerb(word string) bool { return moreVerbs[word] || words.LooksLikeAction(word) }

func isNoun(word string) bool { return viewWords[word] || nounEnding.MatchString(word) }
