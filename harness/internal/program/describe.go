package program

import (
	"cmp"
	"fmt"
)

// Warning describes an irreversible step to the person who is to authorize it.
func (s *Step) Warning() string {
	text := fmt.Sprintf("  %s — %s: irreversible, %s\n      Writes: %s\n      Basis: %s",
		s.ID, s.Name, s.Effect, s.Writes, cmp.Or(s.Basis, "none given"))
	if s.Stricter != "" {
		text += "\n      Treated as escaping: " + s.Stricter
	}
	return text
}
