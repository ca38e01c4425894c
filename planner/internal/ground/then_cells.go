package ground

import (
	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenCells holds the shapes about the cells of a table, and about labelled values.
func thenCells() []shape {
	const column, is = "(<name> [cell|column|value]|(cell|column) <name>) ", "($equal|contain) "
	return []shape{
		polar(column+"(of|in|for|on) <any> "+is+"<val> | <any> 's "+column+is+"<val>", cellIs),
		polar("<any> ($show|with) (<val> (in|under|as|for) "+column+"|<name> [of|set to] <val>)", cellIs),
		polar("<val> $appear (in|under) "+column+"(of|in|for) <any>", cellIs),
		polar("<text> be <any>", func(d *draft, m sentence.Match) bool {
			row := d.readRow(m["any"])
			return row != nil && row.Nth != 0 && d.onAPage() && d.check(onPage(row), action.Contains, text(literal(m["text"][0])))
		}),
		polar(column+is+"<val>", labelledIs),
	}
}

func cellIs(d *draft, m sentence.Match) bool {
	row, ok := d.readScope(m["any"])
	if !ok || row == nil || row.Role != action.Row || m["name"][0].Kind == sentence.Number || !d.onAPage() {
		return false
	}
	if _, seen := column(d.lastSeen(), m.Text("name")); !seen && !d.is.Tokens.Has(tableWords) {
		return false
	}
	return d.cellHolds(within(named(action.Cell, literal(m["name"][0])), row), m["val"][0])
}

var tableWords = words.StemSet("row cell column")

// labelledIs grounds `"Total" is "12.50"` where the page labels a value so.
func labelledIs(d *draft, m sentence.Match) bool {
	label, ok := d.detail(m.Text("name"))
	return ok && d.onAPage() && d.cellHolds(named(action.Cell, action.Literal(label)), m["val"][0])
}

func (d *draft) cellHolds(cell *action.Target, value sentence.Token) bool {
	test := action.Is
	if d.is.Tokens.Has(containing) {
		test = action.Contains
	}
	if value.Kind == sentence.Number && test == action.Is {
		return d.check(action.Subject{Kind: action.NumberIn, Target: cell}, test, operand(value))
	}
	return d.check(onPage(cell), test, text(literal(value)))
}
