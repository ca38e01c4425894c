package trail

import (
	"strings"

	"walkthrough/internal/effect/syntax"
)

// This file follows what a framework does with the code's classes: it makes them, queues them and calls their hooks.

// classCall gives the result of Order.new, Job.perform_later or Job::dispatch. It is nil for any other call.
func (m *machine) classCall(at site, callee *thing) value {
	name, owner := syntax.Last(callee.text), callee.from
	if owner != nil && owner.kind == foreign && oneOf(syntax.Last(owner.text), "set with") && owner.class != nil {
		owner = owner.class.thing
	}
	switch {
	case owner == nil || owner.kind != classOf:
		return nil
	case name == "new" && owner.class.file().in(syntax.Ruby):
		return one(m.construct(at, owner.class))
	case strings.HasPrefix(name, "perform_"):
		job := m.declared(m.instanceOf(owner.class), "perform")
		if job == nil {
			m.lose(at)
		}
		m.invoke(at, job)
		return named("job", data)
	case strings.HasPrefix(name, "dispatch") && m.trace != nil:
		if !m.deliver(at, m.construct(at, owner.class)) && !m.notify(at, nil, []string{owner.class.name()}) {
			m.lose(at)
		}
		return named("job", data)
	case name == "instance":
		return one(m.instanceOf(owner.class))
	}
	return nil
}

// modelEvents gives the event of each method by which a record is written. A save may be a create or an update.
var modelEvents = map[string]string{
	"create": "create", "get_or_create": "create", "create_user": "create", "find_or_create_by": "create", "firstOrCreate": "create",
	"save": "save", "update_or_create": "save", "updateOrCreate": "save", "update": "update", "toggle": "update", "touch": "update",
	"destroy": "delete", "delete": "delete", "destroy_all": "delete",
}

// rubyCallbacks are those that Rails runs on each event, besides after_commit.
var rubyCallbacks = map[string]string{
	"create": "before_save after_save after_save_commit before_create after_create after_create_commit",
	"update": "before_save after_save after_save_commit before_update after_update after_update_commit",
	"delete": "before_destroy after_destroy after_destroy_commit",
}

// modelHooks runs the callbacks, signals and observers of a record that is written.
func (m *machine) modelHooks(callee *thing) {
	event := modelEvents[strings.TrimSuffix(syntax.Last(callee.text), "!")]
	if callee.class == nil || event == "" {
		return
	}
	c := callee.class
	if callee.from != nil && callee.from.self != nil { // super().save()
		c = callee.from.self.class
	}
	if made := callee.from; event == "save" && c.file().in(syntax.Ruby) && made != nil && made.kind == foreign && strings.Contains(made.text, ".find") {
		event = "update"
	}
	m.saveThrough(c, event)
}

// saveThrough runs a model's hooks, or those of a form's or a serializer's model.
func (m *machine) saveThrough(c *class, event string) {
	at := site{pos: c.scope.pos(c.node), written: c.name()}
	m.shared("hooks "+at.pos.String()+" "+event, at, func() { m.hooks(at, c, event) })
}

func (m *machine) hooks(at site, c *class, event string) {
	events := []string{event}
	if event == "save" {
		events = []string{"create", "update"}
	}
	for _, event := range events {
		m.trace.event = event
		switch c.file().lang {
		case syntax.Ruby:
			m.rubyHooks(at, c, strings.Replace(event, "delete", "destroy", 1), rubyCallbacks[event]+" after_commit")
		case syntax.Python:
			m.djangoHooks(at, c, event)
		default:
			m.notify(at, nil, []string{c.name()})
			m.bootHooks(at, c, event)
		}
	}
}

func (m *machine) djangoHooks(at site, c *class, event string) {
	self := m.instanceOf(c)
	signal := "save"
	if event == "delete" {
		signal = event
	}
	m.callBack(at, union(m.declared(self, signal), m.declared(self, event)).only(function), nil)
	for _, model := range m.declared(c.thing, "Meta").each(func(meta *thing) value { return m.declared(meta, "model") }).only(classOf) {
		m.saveThrough(model.class, event)
	}
	for _, s := range m.subscriptions {
		if s.channel != nil && strings.HasSuffix(s.channel.text, "_"+signal) && (s.topics == nil || syntax.Last(s.topics[0]) == c.name()) {
			s.run(at)
		}
	}
}

// observed runs the method of a Laravel observer for the event under way.
func (m *machine) observed(at site, observers value) {
	for _, observer := range observers {
		for _, name := range laravelEvents(m.trace.event) {
			m.callBack(at, m.declared(observer, name).only(function), nil)
		}
	}
}

func laravelEvents(event string) []string {
	stem := strings.TrimSuffix(event, "e")
	if event == "delete" {
		return []string{stem + "ed", stem + "ing"}
	}
	return []string{stem + "ed", stem + "ing", "saved", "saving"}
}

// bootHooks runs static::created(function ...) in a Laravel model.
func (m *machine) bootHooks(at site, c *class, event string) {
	for _, boot := range append(c.members["booted"], c.members["boot"]...) {
		for _, n := range boot.node.Kids {
			if n.Kind == syntax.Call && oneOf(syntax.Last(n.X.Dotted()), strings.Join(laravelEvents(event), " ")) {
				m.callBack(at, m.arguments(c.inside(c.scope, c.thing), n.Kids).functions(), nil)
			}
		}
	}
}
