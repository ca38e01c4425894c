package trail

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// This file works out the string operations by which a handler takes the request's path apart.

var punctuation = strings.NewReplacer("_", "", "?", "")

func exactList(parts []string) value {
	made := listOf()
	made[0].exact = true
	for _, part := range parts {
		made[0].items = append(made[0].items, exactly(part))
	}
	return made
}

func exactMember(t *thing, name string) value {
	switch {
	case !t.exact:
	case t.kind == text && oneOf(name, "path pathname value"):
		return one(t)
	case t.kind == list && oneOf(name, "length size count"):
		return count(t)
	}
	return nil
}

func count(t *thing) value {
	return one(&thing{kind: text, text: strconv.Itoa(len(t.items)), exact: true, from: t})
}

// segment gives one of the path's parts. A negative index counts from the end.
func segment(parts *thing, i int) value {
	if i < 0 {
		i += len(parts.items)
	}
	if i >= 0 && i < len(parts.items) {
		return parts.items[i]
	}
	return exactly("")
}

func slice(t *thing, from, to value) value {
	if !t.exact {
		return one(t)
	}
	size := len(t.text) + len(t.items)
	start, end := 0, size
	for i, bound := range []value{from, to} {
		n, err := strconv.Atoi(bound.text())
		if bound != nil && (err != nil || len(bound) > 1) {
			return named("", data)
		} else if n < 0 {
			n = max(size+n, 0)
		}
		if bound != nil {
			*[]*int{&start, &end}[i] = min(n, size)
		}
	}
	if start = min(start, end); t.kind == list {
		return one(&thing{kind: list, items: t.items[start:end], fields: table{}, exact: true})
	}
	return exactly(t.text[start:end])
}

// exactCall gives the result of an operation on the request's method or path, written
// as a method or as a function. It is nil for any other call.
func (m *machine) exactCall(at site, callee *thing) value {
	if m.trace == nil {
		return nil
	}
	name := strings.ToLower(punctuation.Replace(syntax.Last(callee.text)))
	var operands []value
	if callee.from != nil && callee.from.kind != foreign {
		operands = append(operands, one(callee.from))
	}
	for _, a := range at.args {
		operands = append(operands, a.value)
	}
	if s, known := literal(at.args.at(0)); name == "len" && known && !at.args.at(0)[0].exact {
		return textOf(strconv.Itoa(len(s)))
	}
	i := slices.IndexFunc(operands[:min(2, len(operands))], func(v value) bool { _, sure := v.sure(); return sure })
	if i < 0 {
		return nil
	}
	subject, rest := operands[i][0], append(slices.Delete(slices.Clone(operands), i, i+1), nil, nil)
	switch {
	case oneOf(name, "slice substring substr") && i == 0:
		return slice(subject, rest[0], rest[1])
	case subject.kind == list:
		return m.partsCall(name, subject, rest[0])
	case subject.kind != text:
		return nil
	case oneOf(name, "includes include contains has inarray") && len(rest[0].only(list)) > 0:
		return m.among(one(subject), rest[0])
	case oneOf(name, "equals equalsignorecase equalfold"):
		return m.compare("==", one(subject), rest[0])
	case oneOf(name, "match fullmatch search test exec matches matchstring findstringsubmatch pregmatch") && len(rest[0]) == 1:
		return m.match(subject.text, wholePattern(name, rest[0][0]))
	case i == 0 || name == "explode":
		return m.textCall(name, subject.text, rest)
	}
	return nil
}

func wholePattern(call string, t *thing) string {
	switch {
	case t.kind != text && t.kind != pattern:
		return "‹›"
	case call == "pregmatch" && len(t.text) > 2:
		return t.text[1:max(1, strings.LastIndexByte(t.text, t.text[0]))]
	case call == "fullmatch" || call == "matches":
		return "^(?:" + t.text + ")$"
	}
	return t.text
}

func (m *machine) partsCall(name string, parts *thing, first value) value {
	switch {
	case oneOf(name, "len count"):
		return count(parts)
	case name == "group":
		return m.element(parts, first)
	case name == "groups":
		return slice(parts, textOf("1"), nil)
	case name == "filter" && len(first) == 1 && first[0].text == "Boolean":
		return exactList(where(one(parts).texts(), func(part string) bool { return part != "" }))
	case oneOf(name, "shift pop"): // no longer the parts that they were
		change(m, &parts.exact, false)
	}
	return nil
}

func (m *machine) textCall(name, s string, rest []value) value {
	other, known := literal(rest[0])
	switch {
	case oneOf(name, "url urlparse urlsplit parse parseurl decodeuricomponent decodeuri unquote clean tostring string getpath touppercase toupper upper trimspace"):
		return exactly(s)
	case oneOf(name, "tolowercase tolower lower downcase"):
		return exactly(strings.ToLower(s))
	case name == "replace" && len(rest[0].only(pattern)) == 1 && oneOf(rest[0][0].text, `\/$ \/+$`):
		return exactly(strings.TrimRight(s, "/"))
	case !known:
		return nil
	case oneOf(name, "startswith startwith hasprefix strstartswith"):
		return m.tested(strings.HasPrefix(s, other), m.replaced(s, strings.TrimSuffix(other, "/")+"/*"))
	case oneOf(name, "endswith endwith hassuffix strendswith"):
		return m.tested(strings.HasSuffix(s, other), m.trace.path+"/"+other)
	case oneOf(name, "includes include contains strcontains"):
		return m.tested(strings.Contains(s, other), m.trace.path+"/"+other)
	case oneOf(name, "split explode") && rest[1] == nil:
		return exactList(strings.Split(s, other))
	case name == "splitn":
		n, _ := strconv.Atoi(rest[1].text())
		return exactList(strings.SplitN(s, other, n))
	case name == "split" && rest[1].text() == "1" && other == "?":
		return exactList([]string{s})
	case oneOf(name, "trim strip"):
		return exactly(strings.Trim(s, other))
	case oneOf(name, "trimright rstrip rtrim"):
		return exactly(strings.TrimRight(s, other))
	case oneOf(name, "trimleft lstrip ltrim"):
		return exactly(strings.TrimLeft(s, other))
	case oneOf(name, "trimprefix removeprefix deleteprefix"):
		return exactly(strings.TrimPrefix(s, other))
	case oneOf(name, "trimsuffix removesuffix chomp"):
		return exactly(strings.TrimSuffix(s, other))
	case name == "cutprefix":
		after, found := strings.CutPrefix(s, other)
		return listOf(exactly(after), m.tested(found, m.replaced(s, other+"/*")))
	case name == "cutsuffix":
		before, found := strings.CutSuffix(s, other)
		return listOf(exactly(before), m.tested(found, m.trace.path+"/"+other))
	case name == "cut":
		before, after, found := strings.Cut(s, other)
		m.want(m.trace.path + "/*")
		return listOf(exactly(before), exactly(after), settled(found))
	}
	return nil
}
