package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/plan"
	"walkthrough/internal/words"
)

// Fact is the least that can be true or false by itself. "It is urgent and in progress" holds two.
type Fact struct {
	Text     string // with the clause's words that it leans on
	Clause   string // the claim that it is of
	Polarity Polarity
	// Subject is what it is about, Predicate what it says of that, and Place where.
	Subject, Predicate, Place Phrase
	// Label names the column or field that holds its value, if the words do.
	Label string

	shape string
}

// Claim gives the fact as a drafter is told of it.
func (f Fact) Claim() plan.Claim {
	c := plan.Claim{Text: f.Text, Clause: f.Clause, Absent: f.Polarity == Absent, Describes: f.Describes() || f.Label != ""}
	for _, v := range slices.Concat(f.Predicate.Values, f.Subject.Values, f.Place.Values) {
		if c.Values = append(c.Values, v.Text); v.Kind == Number && (v.Counts || v.Spelled) {
			c.Counts = append(c.Counts, v.Text)
		}
	}
	if words := f.Predicate.Words; f.Describes() && len(f.Predicate.Values) == 0 {
		c.State = strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			return verbs[word] || stating[word] ||
				auxiliaries[word]
		}), " ")
	}
	return c
}

// Phrase is a part of a fact.
type Phrase struct {
	Values []Value
	Words  []string // in lower case, with # for a value
}

var (
	stating = words.NewSet(
		`am drops falls rises grows moves changes turns switches goes increases decreases updates keeps keep mentions tells
		offers offer find reflects records gives carries holds gains loses joins lacks vanishes succeeds fails loads redirects ends comes
		come matches states warns display read become say disappear look looks equal exist match`)
	factJoints   = words.NewSet(", ; . and but while whereas then or")
	people       = words.NewSet("she he they i we you user")
	prepositions = words.NewSet("in on from under among inside within at off into to")
	// asides start a part of a sentence that says when or why, and claims nothing itself.
	asides     = words.NewSet("until once after when if because since so without instead rather which although unless who")
	placeNouns = words.StemSet(
		`page tab form list listing table section dialog screen menu panel view sidebar result queue grid directory inbox history timeline
		dashboard board header footer report calendar overview breakdown`)
	labelNouns = words.StemSet(
		`status state stage total subtotal balance priority price amount quantity count counter number date name title
		subject owner assignee role type category description note address phone score rating percentage level stock weight cost fee rate
		reason label badge column field value`)
)

func isVerb(t token) bool { return verbs[t.text] || stating[t.text] }

func verbAt(piece []token) int {
	return slices.IndexFunc(piece, func(t token) bool { return isVerb(t) && t.text != "not" })
}

// Facts parts claims into their facts. What only acts, such as "she reloads the page", gives none.
func Facts(claims []Claim) []Fact {
	var facts []Fact
	var head []token // the subject and verb that a piece with neither leans on
	var pieces [][]token
	var clauses []string
	for _, c := range claims {
		own := c.pieces()
		if len(own) > 1 && leadIn[own[0][0].text] && verbAt(own[0]) < 0 && bids[own[1][0].text] { // "On the Notes tab, verify that …"
			own = own[1:]
		}
		for _, piece := range own {
			if piece = withoutAsides(withoutBidding(piece)); len(piece) > 0 && !acts(piece, verbAt(piece)) {
				pieces, clauses = append(pieces, piece), append(clauses, c.Text)
			}
		}
	}
	for i, piece := range pieces {
		if i > 0 && clauses[i] != clauses[i-1] && verbAt(piece) < 0 && !negating.MatchString(piece[0].text) {
			head = nil
		}
		later := pieces[i+1:]
		if verbAt(piece) < 0 && head == nil { // its verb is in its own claim, if anywhere
			later = later[:len(slices.DeleteFunc(slices.Clone(clauses[i+1:]), func(clause string) bool { return clause != clauses[i] }))]
		}
		piece, head = completed(piece, head, later)
		if piece[0].text == "it" && i > 0 && verbAt(pieces[i-1]) == 1 && pieces[i-1][0].value != nil { // `"A-7" is gone, and it is …`
			piece = slices.Concat(pieces[i-1][:1], piece[1:])
		}
		if piece[0].text == "it" && i > 0 {
			piece = withNamed(piece, pieces[i-1])
		}
		f := factOf(piece, verbAt(piece))
		f.Clause = clauses[i]
		facts = append(facts, f)
	}
	return facts
}

// pieces cuts a claim at its commas and conjunctions. One that either of two things satisfies stays whole.
func (c Claim) pieces() [][]token {
	tokens := withoutApposition(withoutEpithet(withoutWho(tokenizeProse(c.Text))))
	if c.Either && c.Polarity != Absent {
		return [][]token{tokens}
	}
	for i := len(tokens) - 1; i > 0; i = min(i-1, len(tokens)-1) {
		if tokens[i].text == "with" && (tokens[i-1].text == "together" || tokens[i-1].text == "along") {
			if verb := verbAt(tokens); verb > 0 && verb+auxiliariesAt(tokens, verb) == i-1 { // "A is listed along with B": so is B
				tokens = append(tokens, tokens[verb:i-1]...)
			}
			tokens = slices.Replace(tokens, i-1, i+1, token{text: ","})
		} else if tokens[i].text == "nor" || strings.Contains(tokens[i].before, ":") && tokens[i].value != nil &&
			tokens[i-1].value == nil && showingWords[tokens[i-1].text] {
			tokens = slices.Insert(tokens, i, token{text: ","})
		}
	}
	return splitAt(tokens, factJoints)
}

var pluralVerbs = words.NewSet("are were have do appear")

// completed gives a piece the subject and the verb that it leaves to its neighbours, and gives the head for the next piece.
func completed(piece, head []token, later [][]token) (whole, nextHead []token) {
	next := slices.IndexFunc(later, func(p []token) bool { return verbAt(p) >= 0 })
	isSubject := next >= 0 && (head == nil || verbAt(later[next]) > 0 && pluralVerbs[later[next][verbAt(later[next])].text] &&
		later[next][0].value != nil && piece[0].value != nil)
	switch verb := verbAt(piece); {
	case verb > 0 || verb == 0 && head == nil:
		return piece, headOf(piece, verb)
	case verb == 0:
		whole = slices.Concat(head[:verbAt(head)], piece)
		return whole, headOf(whole, verbAt(whole))
	case isSubject:
		return slices.Concat(piece, later[next][verbAt(later[next]):]), head
	case head == nil:
		return piece, nil
	}
	own := head
	if first := piece[0]; first.value != nil || determiners[first.text] || prepositions[first.text] || negating.MatchString(first.text) {
		own = headOf(head[:verbAt(head)+1+auxiliariesAt(head, verbAt(head)+1)], verbAt(head))
	}
	if negating.MatchString(piece[0].text) {
		own = slices.DeleteFunc(slices.Clone(own), func(t token) bool { return negating.MatchString(t.text) })
	}
	if verbAt(own) < 0 {
		return piece, head
	}
	return slices.Concat(own, piece), head
}

// spell writes tokens as their text has them, with "…" where words were left out.
func spell(tokens []token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && tokens[i-1].number+1 == t.number {
			b.WriteString(t.before)
		} else if i > 0 {
			b.WriteString(" … ")
		}
		b.WriteString(t.written)
	}
	return b.String()
}

var bids = words.NewSet("verify check confirm ensure make sure assert validate expect expected observe notice that whether please finally")

// withoutBidding drops the words by which a tester asks for a check.
func withoutBidding(piece []token) []token {
	for start := 0; start < len(piece) && bids[piece[0].text] && piece[0].text != "that"; start++ {
		if !bids[piece[start].text] {
			return piece[start:]
		}
	}
	return piece
}

// withoutAsides cuts off what a piece says of time or cause, before its subject or after its verb.
func withoutAsides(piece []token) []token {
	if len(piece) == 0 {
		return nil
	}
	if asides[piece[0].text] || piece[0].text == "upon" || piece[0].text == "before" {
		verb := verbAt(piece)
		for start := verb - 1; start > 1; start-- {
			if t := piece[start]; determiners[t.text] || pronouns[t.text] || t.value != nil && !determiners[piece[start-1].text] {
				return withoutAsides(piece[start:])
			}
		}
		return nil
	}
	if end := slices.IndexFunc(piece, func(t token) bool { return asides[t.text] }); end > 0 &&
		(end+1 == len(piece) || piece[end+1].value == nil || piece[end].text != "after") {
		return piece[:end]
	}
	return piece
}

// acts reports whether a piece says what someone does.
func acts(piece []token, verb int) bool {
	doing := slices.IndexFunc(piece, func(t token) bool { return commands[stem(t.text)] })
	return doing == 0 && verb < 0 || doing == 1 && people[piece[0].text] && (verb < 0 || verb == doing)
}

var auxiliaries = words.NewSet("not t longer never be been now still also then only just")

// auxiliariesAt counts the further verbs and their like that stand from one place on.
func auxiliariesAt(piece []token, from int) int {
	end := from
	for end < len(piece) && (isVerb(piece[end]) || auxiliaries[piece[end].text] || showingWords[piece[end].text] ||
		piece[end].text == "no" && end+1 < len(piece) && piece[end+1].text == "longer") {
		end++
	}
	return end - from
}

// headOf is a piece up to where its predicate begins. That of "shows the new status" takes in "the new", which "and date" may share.
func headOf(piece []token, verb int) []token {
	end := verb + 1 + auxiliariesAt(piece, verb+1)
	if rest := piece[end:]; !slices.ContainsFunc(rest, func(t token) bool { return t.value != nil }) && len(rest) > 1 &&
		specific[rest[len(rest)-2].text] && !isPlaceNoun(rest[len(rest)-1]) {
		end = len(piece) - 1
	}
	return piece[:end:end]
}

var (
	showingWords = words.NewSet("shown displayed listed offered told")
	perceiving   = words.NewSet("see sees finds find notices")
)

func factOf(piece []token, verb int) Fact {
	f := Fact{Text: spell(piece), shape: strings.Join(wordsOf(piece), " ")}
	f.Polarity = f.polarity()
	if that := slices.IndexFunc(piece, func(t token) bool { return t.text == "that" }); that > 0 && perceiving[piece[that-1].text] {
		if inner := slices.IndexFunc(piece[that:], isVerb); inner > 1 {
			piece, verb = piece[that+1:], inner-1
		}
	}
	subject, predicate := piece, []token(nil)
	if verb >= 0 {
		subject, predicate = piece[:verb], piece[verb:]
	}
	var place []token
	subject, place = cutPlace(subject, place)
	predicate, place = cutPlace(predicate, place)
	if slices.ContainsFunc(subject, isPlaceNoun) && !slices.ContainsFunc(subject, isLabelNoun) {
		subject, place = nil, slices.Concat(subject, place)
	} else if n := len(predicate) - 1; n > 1 && isPlaceNoun(predicate[n]) && f.Is(leaving, Arrival) {
		predicate, place = predicate[:1], slices.Concat(predicate[1:], place)
	}
	if len(subject) == 0 || len(subject) == 1 && people[subject[0].text] {
		subject, predicate = shownAs(subject, predicate)
	}
	f.Subject, f.Predicate, f.Place = phraseOf(subject), phraseOf(predicate), phraseOf(place)
	f.Label = labelOf(subject, predicate, place)
	return f
}

// shownAs makes a subject of the record in "shows R as V", "lists R with V" and "shows V for R".
func shownAs(subject, predicate []token) (record, said []token) {
	start := auxiliariesAt(predicate, 0)
	at := slices.IndexFunc(predicate, func(t token) bool { return t.text == "as" || t.text == "with" || t.text == "for" })
	switch {
	case start == 0 || at <= start || at+1 == len(predicate) || !shownVerbs.HasAny(wordsOf(predicate[:start])):
		return subject, predicate
	case predicate[at].text != "for":
		return predicate[start:at], slices.Concat(predicate[:start], predicate[at:])
	case predicate[at-1].value != nil && at+2 == len(predicate) && predicate[at+1].value != nil:
		return predicate[at+1:], predicate[:at]
	}
	return subject, predicate
}

var shownVerbs = words.NewSet("shows show lists list displays sees see has finds")

func isPlaceNoun(t token) bool { return placeNouns[stem(t.text)] }
func isLabelNoun(t token) bool { return labelNouns[stem(t.text)] && !strings.HasSuffix(t.text, "ed") }

// cutPlace moves a phrase such as "in the overdue list" over to place.
func cutPlace(tokens, place []token) (rest, places []token) {
	for i := 0; i+1 < len(tokens); i++ {
		if !prepositions[tokens[i].text] {
			continue
		}
		end := i + 1
		for end < len(tokens) && !slices.Contains([]string{"with", "as", "showing", "marked", "at", "for"}, tokens[end].text) &&
			(end == i+1 || tokens[end].text != "in") {
			end++
		}
		phrase := tokens[i:end]
		loose := len(phrase) > 1 && determiners[phrase[1].text] && !slices.ContainsFunc(phrase, isLabelNoun) &&
			!slices.Contains([]string{"to", "at", "under"}, phrase[0].text)
		if loose || slices.ContainsFunc(phrase, func(t token) bool { return isPlaceNoun(t) || t.text == "column" || t.text == "field" }) {
			return cutPlace(slices.Concat(tokens[:i], tokens[end:]), slices.Concat(place, phrase))
		}
	}
	return tokens, place
}

func phraseOf(tokens []token) Phrase {
	if len(tokens) == 0 {
		return Phrase{}
	}
	return Phrase{Values: claimOf("", tokens).Values, Words: wordsOf(tokens)}
}

// labelOf finds the name of the field in "the Status column", "its status is …", "with priority …" and "as the assignee".
func labelOf(subject, predicate, place []token) string {
	spell := func(t token) string {
		if t.value != nil {
			return t.value.Text
		}
		return t.text
	}
	all := slices.Concat(subject, predicate, place)
	for i := 1; i < len(all); i++ {
		if (all[i].text == "column" || all[i].text == "field") && !determiners[all[i-1].text] && !prepositions[all[i-1].text] {
			return spell(all[i-1])
		}
	}
	if of := slices.IndexFunc(subject, func(t token) bool { return t.text == "of" || t.text == "for" }); of >= 0 {
		subject = subject[:of]
	}
	for i, t := range predicate {
		if t.text == "with" || t.text == "as" || t.text == "has" || t.text == "in" {
			subject = slices.Concat(subject, predicate[i:min(i+3, len(predicate))])
		}
	}
	for i, t := range slices.Backward(subject) {
		if t.value != nil && t.value.Kind == Name && labelNouns[stem(strings.ToLower(t.value.Text))] && i+1 == len(subject) {
			return t.value.Text
		}
		if isLabelNoun(t) && !unlabelled[stem(t.text)] {

			if i > 0 && subject[i-1].text != "" && !filler[stem(subject[i-1].text)] && !frames[stem(subject[i-1].text)] {
				return subject[i-1].text + " " + t.text
			}
			return t.text
		}
	}
	return ""
}

// unlabelled are nouns that say how a value is shown, and not what the page calls it.
var unlabelled = words.StemSet("count counter number label badge column field value")

// polarity reads a denial. What a message is said to tell denies nothing, and "is not removed" affirms.
func (f Fact) polarity() Polarity {
	shape := reason.ReplaceAllString(f.shape, "#")
	if at := Telling.words.FindStringIndex(shape); at != nil {
		if rest := shape[at[1]:]; !negating.MatchString(shape[:at[1]]) && !withdrawn.MatchString(rest) {
			return Present
		}
		return Absent
	}
	switch denied, left := negating.MatchString(shape), leaving.words.MatchString(shape); {
	case denied && f.Is(Only, Same), noneOfNumber.MatchString(shape), f.Is(Refusal) && !strings.Contains(shape, " see"), left &&
		strings.Contains(shape, " for #"):
		return Unsure
	case denied != left:
		return Absent
	}
	return Present
}

var noneOfNumber = regexp.MustCompile(`\bnone of \w+ #`)

var withdrawn = regexp.MustCompile(
	`^(?:\w+ )?(?:# )?(?:(?:is|are|should|does|must) (?:not|no longer|gone)|disappears|goes away|clears|closes|has left|leaves)\b`)
