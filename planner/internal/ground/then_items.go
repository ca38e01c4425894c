package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenItems holds the shapes that speak of the items of a list in an answer.
func thenItems() []shape {
	const items = "[of] [returned|listed] <word> [returned|listed] [(in|of) <field>] (have|contain|include|carry|show) <any>"
	return []shape{
		polar(answerBody+"be <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			return m["any"].Has(listWords) && d.listHas(nil, m["any"])
		})),
		polar("<field> be <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			return m["any"].Has(listWords) && inJSONList(d, m)
		})),
		polar("<field> (have|contain|include|hold|list|show) <any> | there be <any> in <field>", afterRequest(inJSONList)),
		polar("<field> be empty", afterRequest(func(d *draft, m sentence.Match) bool {
			list, ok := d.jsonList(nil, m["field"])
			return ok && d.check(countOf(list.path), action.Is, number(0))
		})),
		polar("((length|size) of <field>|<field> ['s] (length|size)|<field> have (length|size)|number of <word> in <field>) <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			c, ok := readClaim(m["any"])
			if _, isCount := c.value.Count(); !ok || !isCount {
				return false
			}
			list, ok := d.jsonList(m["word"], m["field"])
			return ok && d.claims(countOf(list.path), c, locus{})
		})),
		plain("(every|each|all) "+items, afterRequest(everyItem)),
		plain("(no|none) "+items, afterRequest(func(d *draft, m sentence.Match) bool {
			d.is.Negated = true
			return someItem(d, m)
		})),
		plain("(at least one|some) "+items, afterRequest(someItem)),
	}
}

func inJSONList(d *draft, m sentence.Match) bool {
	things := d.alternatives(m["any"])
	list, ok := d.jsonList(nil, m["field"])
	return ok && !slices.ContainsFunc(things, func(thing sentence.Tokens) bool {
		if len(thing) == 1 && thing[0].Kind == sentence.Quote {
			return !d.check(jsonAt(list.path), action.Contains, text(literal(thing[0])))
		}
		return len(thing) == 0 || !d.listHas(&list, thing)
	})
}

var (
	arrayWord = words.NewSet("array")
	relative  = words.NewSet("whose where")
	soMany    = grammar.Compile("[[json] (list|array) (of|with)] [exactly|only|just] <any> <word>")
	emptyList = grammar.Compile("empty [json] (list|array|result) [of <word>] | nothing")
	anItem    = grammar.Compile("[any] <word> ((with|whose|having|where|that (have|contain)) <any>|(named|called|titled) <val>)")
)

// listHas grounds "3 items", "an empty list", "no orders" and `an item with the name "Pen"`. A nil list is the one that the noun names.
func (d *draft) listHas(in *locus, thing sentence.Tokens) bool {
	list := func(noun sentence.Tokens) (locus, bool) {
		switch {
		case in != nil && in.path != "$":
			fits := len(noun) == 0 || noun[0].In(itemWords) || covers(words.Stems(in.path), []string{noun[0].Stem}) || d.answersWith(noun[0], true)
			return *in, fits && !in.is("object") && !in.is("string")
		case thing.Has(arrayWord) && (len(noun) == 0 || noun[0].In(itemWords)) && d.answerShape() == nil:
			return locus{path: "$"}, true
		}
		return d.jsonList(noun, nil)
	}
	if m := emptyList.Match(thing); m != nil {
		at, ok := list(m["word"])
		return ok && d.check(countOf(at.path), action.Is, number(0))
	}
	if len(thing) == 1 && thing[0].Kind == sentence.Word && d.is.Negated && strings.HasSuffix(thing[0].Text, "s") {
		at, ok := list(thing)
		return ok && d.assert(countOf(at.path), action.Is, number(0))
	}
	if m := anItem.Match(thing); m != nil {
		at, ok := list(m["word"])
		if m.Has("val") {
			m["any"] = slices.Concat(sentence.Tokenize(mainName(at.item("*").schema), nil), m["val"])
		}
		return ok && d.hasItem(at, m["any"], thing.Has(relative))
	}
	return soMany.Each(thing, func(m sentence.Match) bool {
		c, ok := readClaim(m["any"])
		if _, isCount := c.value.Count(); !ok || !isCount {
			return false
		}
		at, ok := list(m["word"])
		return ok && d.claims(countOf(at.path), c, locus{})
	})
}

var memberClaim = grammar.Compile("<field> [<any>]")

// eachMember offers f the members that a list such as `name` "Pen" and an `id` names, each with what is said of it.
// A claim has a verb only after "whose"; elsewhere that would start a new clause.
func (d *draft) eachMember(item locus, tokens sentence.Tokens, verbs bool, f func(locus, claim) bool) bool {
	for tokens = sentence.SkipJoints(tokens); len(tokens) > 0; tokens = sentence.SkipJoints(tokens) {
		end := sentence.Breaks(tokens)[0]
		if !memberClaim.Each(tokens[:end], func(m sentence.Match) bool {
			c, ok := readClaim(m["any"])
			if !m.Has("any") {
				c, ok = claim{test: action.Exists}, true
			}
			if !ok || m.Has("any") && m["any"][0].Stem == "be" && !verbs {
				return false
			}
			at, ok := d.memberOf(item, m["field"])
			return ok && d.attempt(func() bool { return f(at, c) })
		}) {
			return false
		}
		tokens = tokens[end:]
	}
	return true
}

// hasItem checks that one item meets all the conditions.
func (d *draft) hasItem(list locus, said sentence.Tokens, verbs bool) bool {
	var conditions []string
	return d.eachMember(locus{"@", list.item("*").schema}, said, verbs, func(at locus, c claim) bool {
		condition, ok := at.path, c.test == action.Exists
		if !ok {
			condition, ok = d.condition(at, c)
		}
		if ok {
			conditions = append(conditions, condition)
		}
		return ok
	}) && len(conditions) > 0 && d.check(jsonAt(list.item("?"+strings.Join(conditions, " && ")).path), action.Exists, nothing)
}

// hasItemLike checks that one item has the plain members of an object.
func (d *draft) hasItemLike(list locus, like node) bool {
	var conditions []string
	for _, key := range like.keys() {
		value := sentence.Token{Kind: sentence.Code, Text: string(like.members[key])}
		condition, ok := d.condition(locus{path: member("@", key)}, claim{test: action.Is, value: value})
		if !ok || startsJSON(value.Text) {
			return false
		}
		conditions = append(conditions, condition)
	}
	return d.check(jsonAt(list.item("?"+strings.Join(conditions, " && ")).path), action.Exists, nothing)
}

func someItem(d *draft, m sentence.Match) bool {
	list, ok := d.jsonList(m["word"], m["field"])
	return ok && d.hasItem(list, m["any"], false)
}

// everyItem checks the values that the items have, and that none lacks one. An empty list shows nothing, and fails.
func everyItem(d *draft, m sentence.Match) bool {
	list, ok := d.jsonList(m["word"], m["field"])
	return ok && d.eachMember(locus{"@", list.item("*").schema}, m["any"], false, func(at locus, c claim) bool {
		all := jsonAt(list.item("*").path + at.path[1:])
		return c.test != action.Contains && c.test != action.DoesNotExist && d.claims(all, c, at) &&
			d.assert(countOf(list.item("?!"+at.path).path), action.Is, number(0))
	})
}
