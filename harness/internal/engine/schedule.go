package engine

import (
	"cmp"
	"context"
	"sync"
)

// Do does task i and reports whether its dependents may go on. Unmet holds the
// ids of its dependencies that did not pass: Do then records a skip or a block
// in place of the work and returns false, which carries the cascade on.
// An error ends the schedule.
type Do func(ctx context.Context, i int, unmet []string) (passed bool, err error)

// Schedule calls do once for each task, starting them in Order. Up to jobs run
// side by side; a task marked Alone starts after all before it have ended, and
// ends before the next starts, so the outcome is that of a serial run.
// After an error, or once ctx is done, nothing more starts, and Schedule
// returns when the running tasks have.
func Schedule(ctx context.Context, tasks []Task, jobs int, do Do) error {
	deps, err := resolve(tasks)
	if err != nil {
		return err
	}
	order, err := sortByDeps(tasks, deps)
	if err != nil {
		return err
	}
	s := &schedule{tasks: tasks, deps: deps, do: do, passed: make([]bool, len(tasks)), ended: make([]chan struct{}, len(tasks))}
	slots := make(chan struct{}, max(jobs, 1))
	var running sync.WaitGroup
	for _, i := range order {
		s.ended[i] = make(chan struct{})
		if tasks[i].Alone || jobs <= 1 {
			running.Wait()
			s.run(ctx, i)
			continue
		}
		slots <- struct{}{}
		running.Go(func() {
			s.run(ctx, i)
			<-slots
		})
	}
	running.Wait()
	return s.err
}

type schedule struct {
	tasks  []Task
	deps   [][]int
	do     Do
	passed []bool // an entry may be read once its channel in ended is closed
	ended  []chan struct{}

	mu  sync.Mutex
	err error
}

func (s *schedule) run(ctx context.Context, i int) {
	defer close(s.ended[i])
	var unmet []string
	for _, dep := range s.deps[i] {
		<-s.ended[dep]
		if !s.passed[dep] {
			unmet = append(unmet, s.tasks[dep].ID)
		}
	}
	if s.stop(ctx.Err()) {
		return
	}
	passed, err := s.do(ctx, i, unmet)
	s.passed[i] = passed
	s.stop(err)
}

// stop keeps the first error, and reports whether there has been one.
func (s *schedule) stop(err error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, err)
	return s.err != nil
}
