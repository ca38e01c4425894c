package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

// This file follows work that is done later: events, queued jobs and channels.

// subscription is code that runs when something is published under all of its topics, or on its channel.
type subscription struct {
	topics  []string
	channel *thing
	run     func(at site)
}

func subscribes(name string) bool {
	return oneOf(name, "on once addlistener process subscribe consume connect listen worker define receiver listens_for observe")
}

// topicsOf gives the names by which a publisher and a subscriber know each other: strings, classes and signals.
func topicsOf(given args) []string {
	var topics []string
	for _, a := range given {
		for _, t := range a.value.flat() {
			switch {
			case t.kind == text && (a.key == "" || oneOf(a.key, "queues topics value name")):
				topics = append(topics, t.text)
			case t.kind == classOf:
				topics = append(topics, t.class.name())
			}
		}
	}
	return topics
}

// subscribe notes emitter.on("paid", f), new Worker("mail", f), @receiver(post_save, sender=Order) and their like.
func (m *machine) subscribe(at site, callee *thing) {
	name := syntax.Last(callee.text)
	if !subscribes(name) {
		return
	}
	handlers := at.args.functions()
	added := subscription{topics: topicsOf(at.args), channel: callee.from}
	if signals := at.args.at(0).flat().only(foreign); name == "receiver" && signals != nil {
		added.channel = signals[0]
	}
	if name == "observe" && callee.class != nil {
		observers := m.provided(at.args.values())
		added = subscription{topics: []string{callee.class.name()}, run: func(at site) { m.observed(at, observers) }}
	} else if handlers != nil {
		added.run = func(at site) {
			m.callBack(at, handlers, where(at.args, func(a arg) bool { return a.value.text() == "" }))
		}
	} else {
		return
	}
	if added.topics == nil && callee.from != nil {
		added.topics = topicsOf(callee.from.args[:min(1, len(callee.from.args))])
	}
	m.subscriptions = append(m.subscriptions, added)
}

// annotatedListeners notes methods such as @OnEvent("paid") and @RabbitListener(queues = "mail"), and Laravel's $listen.
func (m *machine) annotatedListeners(f *file) {
	for _, c := range m.classesIn(f) {
		s := c.inside(c.scope, c.thing)
		for _, n := range flatten(c.node.Kids) {
			tag := tagged(n, "onevent process rabbitlistener kafkalistener jmslistener sqslistener eventpattern")
			if tag == nil && n.Text == "process" || tag != nil && len(tag.Kids) == 0 {
				tag = tagged(c.node, "processor")
			}
			if tag != nil {
				m.subscriptions = append(m.subscriptions, subscription{topics: topicsOf(m.arguments(s, tag.Kids)), run: func(at site) {
					m.callBack(at, m.declared(m.instanceOf(c), n.Text).only(function), nil)
				}})
			}
		}
		if !f.in(syntax.PHP) {
			continue
		}
		for _, events := range m.declared(c.thing, "listen").only(list) {
			for _, event := range events.fields.names() {
				listeners := m.provided(events.fields[event].value.flat())
				m.subscriptions = append(m.subscriptions, subscription{topics: []string{syntax.Last(event)}, run: func(at site) { m.serve(at, listeners, false) }})
			}
		}
	}
}

var (
	publisher = sink.Pattern(`(^|\.)(emit(async)?|publish\w*|dispatch\w*|event|broadcast|enqueue\w*|send_task|send_robust|convertandsend|sendtoqueue|produce\w*|delay|apply_async|instrument)$|` +
		`(queue|jobs?|bus|mediator|sender|kafka\w*|producer|signal|agenda|outbox|executor\w*|pool|bull(mq)?)(\.\w+)?\.(add\w*|push\w*|put|send\w*|schedule|now|submit|execute|create|later)$`)
	queueName = sink.Pattern(`(queue|jobs|outbox|pending\w*(mail|hook|notif)\w*)\.(push|append|add|unshift)$`)
	jobRuns   = []string{"handle", "perform", "run", "Run", "call", "execute", "Execute", "__invoke"}
)

// publishes follows a call that hands work to someone else. If nobody is found, the trail is lost.
func (m *machine) publishes(at site, callee *thing) bool {
	if !publisher(callee.text) && !publisher(at.written) || isResponse(callee.text) || strings.HasSuffix(callee.text, "Task.Delay") {
		return false
	}
	topics, found := topicsOf(at.args), len(at.args.functions()) > 0
	if callee.from != nil {
		topics = append(topics, topicsOf(callee.from.args)...)
	}
	for _, message := range at.args.values().only(instance) {
		topics = append(topics, message.class.name())
		found = m.deliver(at, message) || found
	}
	if at.node != nil && at.node.Type != "" && at.scope != nil { // Enqueue<Mailer>(m => m.Send())
		m.callBack(at, at.args.functions(), positional(m.typed(at.scope, nil, "", at.node.Type)))
	}
	if !m.notify(at, callee.from, topics) && !found {
		if kind := sink.Suggest(at.written + " " + strings.Join(topics, " ")); kind != sink.Request && kind != sink.Payment {
			m.send(at, Send{Kind: kind})
		}
		m.lose(at)
	}
	return true
}

// notify runs the subscriptions to a channel, or to topics.
func (m *machine) notify(at site, channel *thing, topics []string) (found bool) {
	for _, s := range m.subscriptions {
		matches := s.topics == nil && s.channel != nil && s.channel == channel
		if matches || slices.ContainsFunc(s.topics, func(topic string) bool { return slices.Contains(topics, topic) }) {
			found = true
			s.run(at)
		}
	}
	return found
}

// deliver runs a job, or the methods that listen for an event by its type.
func (m *machine) deliver(at site, message *thing) bool {
	c := message.class
	listeners := union(m.first(message, jobRuns), m.once("listeners "+c.file().path+" "+c.name(), func() (found value) {
		for _, other := range m.classesAround(c.name(), c.file().lang) {
			for _, n := range where(flatten(other.node.Kids), func(n *syntax.Node) bool { return n.Kind == syntax.Func && len(n.Params) > 0 }) {
				tag := tagged(n, "eventlistener transactionaleventlistener subscribe aseventlistener asmessagehandler")
				listens := tag != nil || tagged(n.Params[0], "observes") != nil || oneOf(n.Text, "handle handleasync __invoke consume execute onapplicationevent") || strings.HasPrefix(n.Text, "on")
				takes := syntax.Last(n.Params[0].Type) == c.name() || slices.ContainsFunc(other.node.Params, func(base *syntax.Node) bool { return slices.Contains(strings.Fields(base.Type), c.name()) })
				if listens && takes {
					found = union(found, m.declared(m.instanceOf(other), n.Text).only(function))
				}
			}
		}
		return found
	}))
	m.callBack(at, listeners, nil)
	return listeners != nil
}

// queued marks the trail as lost where work is put on a list from which something else takes it.
func (m *machine) queued(at site, call string) {
	if queueName(call) {
		at.written = call
		m.callBack(at, at.args.functions(), nil)
		m.lose(at)
	}
}

// channel follows a send on a Go channel to the functions of the package that receive from one of that name.
func (m *machine) channel(at site) {
	if m.trace == nil {
		return
	}
	name := syntax.Last(at.written)
	receivers := m.once("receivers "+at.scope.file.dir()+" "+name, func() (found value) {
		for _, f := range where(m.byDir[at.scope.file.dir()], func(f *file) bool { return f.in(syntax.Go) }) {
			for _, fn := range where(m.functionsIn(f), func(fn *thing) bool { return receivesFrom(fn.node, name) }) {
				if fn.self != nil {
					fn.self = m.instanceOf(fn.class)
				}
				found = append(found, fn)
			}
		}
		return found
	})
	m.callBack(at, union(receivers, at.args.functions()), nil)
	if receivers == nil {
		m.lose(at)
	}
}

func receivesFrom(fn *syntax.Node, channel string) (found bool) {
	fn.Walk(func(n *syntax.Node) bool {
		found = found || (n.Kind == syntax.Receives || n.Kind == syntax.Each) && syntax.Last(n.X.Dotted()) == channel
		return !found
	})
	return found
}
