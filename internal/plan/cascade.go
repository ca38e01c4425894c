package plan

import "slices"

// Cascade works out the "depends on" blocks afresh: a step is blocked by each
// step that it depends on and that is blocked, for whatever reason.
func (p *Plan) Cascade() {
	dependents := map[string][]int{}
	blocked := map[string]bool{}
	var queue []string
	for i := range p.Steps {
		s := &p.Steps[i]
		for _, b := range s.Blocks {
			if b.Kind == DependsOn && !s.dependsOn(b.ID) {
				s.DependsOn = append(slices.Clip(s.DependsOn), Dependency{Step: b.ID})
			}
		}
		for _, d := range s.DependsOn {
			dependents[d.Step] = append(dependents[d.Step], i)
		}
		if s.Blocks = s.ownBlocks(); len(s.Blocks) > 0 {
			blocked[s.ID], queue = true, append(queue, s.ID)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, i := range dependents[queue[0]] {
			if id := p.Steps[i].ID; !blocked[id] {
				blocked[id], queue = true, append(queue, id)
			}
		}
	}
	for i := range p.Steps {
		s := &p.Steps[i]
		for _, d := range s.DependsOn {
			if b := (Block{DependsOn, d.Step}); blocked[d.Step] && !slices.Contains(s.Blocks, b) {
				s.Blocks = append(s.Blocks, b)
			}
		}
	}
}

func (s Step) dependsOn(id string) bool {
	return slices.ContainsFunc(s.DependsOn, func(d Dependency) bool { return d.Step == id })
}

// ownBlocks are the blocks that do not come from another step.
func (s Step) ownBlocks() []Block {
	var own []Block
	for _, b := range s.Blocks {
		if b.Kind != DependsOn {
			own = append(own, b)
		}
	}
	return own
}
