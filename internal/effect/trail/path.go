package trail

import (
	"regexp"
	resyntax "regexp/syntax"
	"strings"
)

var (
	restParameter = regexp.MustCompile(`^(\*\w+|\{\*.*|.*\.\.\.\}|<path:.*|.*:path\}|\*\*|:\w+[*+]|\(\.\*\))$`)
	inBraces      = regexp.MustCompile(`\{(\*?\w+(?:\.\.\.|:path)?)(?:[^{}]|\{[^{}]*\})*\}`)
)

// cleanPath writes a framework's path as a route's: * for a parameter, ** for the rest.
func cleanPath(path string) string {
	path = strings.NewReplacer("{$}", "", "(.:format)", "", "/?", "/").Replace(path)
	var segments []string
	for i, segment := range strings.FieldsFunc(inBraces.ReplaceAllString(path, "{$1}"), func(r rune) bool { return r == '/' }) {
		switch {
		case i == 0 && placeholder.ReplaceAllString(segment, "") == "": // a prefix that is configured
		case restParameter.MatchString(segment):
			return "/" + strings.Join(append(segments, "**"), "/")
		case strings.ContainsAny(segment, ":{<*‹"):
			segments = append(segments, "*")
		default:
			segments = append(segments, segment)
		}
	}
	return "/" + strings.Join(segments, "/")
}

// pathsOfPattern gives the paths that a regular expression stands for, with * where it takes any text.
func pathsOfPattern(expression string) []string {
	tree, err := resyntax.Parse(strings.ReplaceAll(expression, `\Z`, `\z`), resyntax.Perl)
	if err != nil {
		return nil
	}
	return spellings(tree)
}

func spellings(tree *resyntax.Regexp) []string {
	const most = 16
	var all []string
	switch tree.Op {
	case resyntax.OpLiteral:
		return []string{string(tree.Rune)}
	case resyntax.OpCapture:
		return spellings(tree.Sub[0])
	case resyntax.OpQuest:
		if all = spellings(tree.Sub[0]); len(all) == 1 && (all[0] == "/" || all[0] == "*" || strings.HasPrefix(all[0], "?")) {
			return []string{""}
		}
		return append(all, "")
	case resyntax.OpAlternate:
		for _, choice := range tree.Sub {
			all = append(all, spellings(choice)...)
		}
	case resyntax.OpConcat:
		all = []string{""}
		for _, part := range tree.Sub {
			var longer []string
			for _, end := range spellings(part) {
				for _, start := range all {
					longer = append(longer, strings.TrimSuffix(start, strings.Repeat("*", strings.Count(end[:min(1, len(end))], "*")))+end)
				}
			}
			all = longer[:min(len(longer), most)]
		}
	case resyntax.OpBeginLine, resyntax.OpEndLine, resyntax.OpBeginText, resyntax.OpEndText, resyntax.OpEmptyMatch:
		return []string{""}
	default:
		return []string{"*"}
	}
	return all[:min(len(all), most)]
}

// pathsIn gives the paths that an argument names, as strings or as regular expressions.
func pathsIn(v value) []string {
	var paths []string
	for _, t := range v.flat() {
		switch t.kind {
		case pattern:
			paths = append(paths, pathsOfPattern(t.text)...)
		case text:
			paths = append(paths, t.text)
		}
	}
	return paths
}

func camelCase(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			b.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return b.String()
}
