// Package engine is what every kind of gated work shares: dependency order,
// scheduling, the folder lock, gaps, prompts and the result of a single step.
package engine

import (
	"container/heap"
	"slices"
	"strings"

	"walkthrough/internal/diag"
)

// Task is a step as ordering sees it.
type Task struct {
	ID   string
	Deps []string
	// Alone marks a task that nothing may run beside: one that writes, or that talks to a person.
	Alone bool
	Pos   diag.Pos
}

// Order returns the indexes of tasks so that each follows its dependencies,
// and otherwise keeps its place. A repeated id, an unknown dependency or a
// cycle is a *diag.Error.
func Order(tasks []Task) ([]int, error) {
	deps, err := resolve(tasks)
	if err != nil {
		return nil, err
	}
	return sortByDeps(tasks, deps)
}

// resolve turns each task's dependencies into indexes.
func resolve(tasks []Task) ([][]int, error) {
	index := make(map[string]int, len(tasks))
	for i, task := range tasks {
		if _, seen := index[task.ID]; seen {
			return nil, diag.At(task.Pos, "duplicate step id %q", task.ID).Then("give each step an id of its own")
		}
		index[task.ID] = i
	}
	deps := make([][]int, len(tasks))
	for i, task := range tasks {
		for _, id := range task.Deps {
			dep, known := index[id]
			if !known {
				return nil, diag.At(task.Pos, "step %s depends on an unknown step %q", task.ID, id).
					Then("correct the id, or remove the dependency")
			}
			deps[i] = append(deps[i], dep)
		}
	}
	return deps, nil
}

func sortByDeps(tasks []Task, deps [][]int) ([]int, error) {
	waiting := make([]int, len(tasks))
	dependents := make([][]int, len(tasks))
	var ready lowest
	for i := range tasks {
		waiting[i] = len(deps[i])
		for _, dep := range deps[i] {
			dependents[dep] = append(dependents[dep], i)
		}
		if waiting[i] == 0 {
			heap.Push(&ready, i)
		}
	}
	order := make([]int, 0, len(tasks))
	for len(ready) > 0 {
		next := heap.Pop(&ready).(int)
		order = append(order, next)
		for _, i := range dependents[next] {
			if waiting[i]--; waiting[i] == 0 {
				heap.Push(&ready, i)
			}
		}
	}
	if len(order) < len(tasks) {
		return nil, cycleError(tasks, deps, waiting)
	}
	return order, nil
}

// cycleError follows unmet dependencies until one repeats.
func cycleError(tasks []Task, deps [][]int, waiting []int) error {
	var path []string
	visited := map[int]int{}
	at := slices.IndexFunc(waiting, func(n int) bool { return n > 0 })
	for {
		path = append(path, tasks[at].ID)
		if start, seen := visited[at]; seen {
			return diag.At(tasks[at].Pos, "the dependencies form a cycle: %s", strings.Join(path[start:], " → ")).
				Then("remove one of these dependencies")
		}
		visited[at] = len(path) - 1
		at = deps[at][slices.IndexFunc(deps[at], func(dep int) bool { return waiting[dep] > 0 })]
	}
}

// lowest is a heap of indexes.
type lowest []int

func (h lowest) Len() int           { return len(h) }
func (h lowest) Less(i, j int) bool { return h[i] < h[j] }
func (h lowest) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *lowest) Push(x any)        { *h = append(*h, x.(int)) }

func (h *lowest) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
