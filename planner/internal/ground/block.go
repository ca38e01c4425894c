package ground

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"walkthrough/planner/internal/sentence"
)

// withBlock appends the code block or table below a sentence as one more token, so that it must be accounted for like any other.
func (d *draft) withBlock(tokens sentence.Tokens) sentence.Tokens {
	if d.said.Doc == "" && d.said.Table == nil || !d.speaksOfCall(tokens) {
		return tokens
	}
	block := sentence.Token{Kind: sentence.Code, Text: strings.TrimRight(d.said.Doc, "\n")}
	if d.said.Table != nil {
		var ok bool
		if block.Text, ok = tableJSON(d.said.Table); !ok {
			block = sentence.Token{Kind: sentence.Mark, Text: "|", Stem: "|", Raw: " (the table)"}
		}
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Is(":", ".") {
		tokens = tokens[:len(tokens)-1]
	}
	return append(slices.Clip(tokens), block)
}

// speaksOfCall reports whether a sentence is about a request, a command or what they give.
func (d *draft) speaksOfCall(tokens sentence.Tokens) bool {
	spellsOne := slices.ContainsFunc(tokens, func(t sentence.Token) bool {
		return isRequest(sentence.Tokens{t}) || t.IsValue() && d.allows(t.Text) || methodOf(t) != "" && slices.ContainsFunc(tokens, sentence.Token.IsPath)
	})
	last := d.lastSurface()
	return spellsOne || last == "cli" || last == "api" && (!d.usesBrowser() || tokens.Has(httpWords)) || d.aboutAPI() && (d.Contract != nil || tokens.Has(bodyWords))
}

var fieldName = regexp.MustCompile(`^[a-z_]\w*$`)

// tableJSON reads a table of names and values as an object, if it is plain whether it runs across or down.
func tableJSON(table [][]string) (string, bool) {
	var pairs [][]string
	namesAcross := len(table) == 2 && !slices.ContainsFunc(table[0], func(cell string) bool { return !fieldName.MatchString(cell) })
	switch {
	case len(table) == 0:
	case len(table[0]) == 2 && strings.EqualFold(table[0][1], "value"):
		pairs = table[1:]
	case namesAcross && len(table[1]) == len(table[0]) && (len(table[0]) != 2 || !fieldName.MatchString(table[1][0])):
		for i, name := range table[0] {
			pairs = append(pairs, []string{name, table[1][i]})
		}
	case !namesAcross && (len(table[0]) != 2 || !fieldName.MatchString(table[0][1])):
		pairs = table
	}
	var members []string
	for _, pair := range pairs {
		if len(pair) != 2 || !plainKey.MatchString(strings.Trim(pair[0], "`")) {
			return "", false
		}
		value := []byte(strings.Trim(pair[1], "`"))
		if !json.Valid(value) {
			value, _ = json.Marshal(string(value)) // a string always encodes
		}
		members = append(members, quoted(strings.Trim(pair[0], "`"))+": "+string(value))
	}
	return "{" + strings.Join(members, ", ") + "}", len(members) > 0
}
