package browser

import (
	"slices"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// realm is where a frame's script runs.
type realm struct {
	id      proto.TargetSessionID
	context proto.RuntimeExecutionContextID
}

// realms holds the living realms of each frame, oldest first. A frame that moves to another process has two for a moment, and
// the processes report in any order: the one that is heard of last may be the one that goes.
type realms map[proto.PageFrameID][]realm

// of gives a frame's realm, if it has a document.
func (rs realms) of(frame proto.PageFrameID) (realm, bool) {
	if living := rs[frame]; len(living) > 0 {
		return living[len(living)-1], true
	}
	return realm{}, false
}

// frameOf gives the frame of a living realm.
func (rs realms) frameOf(r realm) proto.PageFrameID {
	for frame, living := range rs {
		if slices.Contains(living, r) {
			return frame
		}
	}
	return ""
}

// all gives one realm for each frame.
func (rs realms) all() (all []realm) {
	for _, living := range rs {
		all = append(all, living[len(living)-1])
	}
	return all
}

func (rs realms) handle(id proto.TargetSessionID, event *cdp.Event) {
	on(event, func(e proto.RuntimeExecutionContextCreated) {
		if e.Context.AuxData["isDefault"].Bool() {
			frame := proto.PageFrameID(e.Context.AuxData["frameId"].Str())
			rs[frame] = append(rs[frame], realm{id, e.Context.ID})
		}
	})
	on(event, func(e proto.RuntimeExecutionContextDestroyed) {
		rs.forget(func(r realm) bool { return r == realm{id, e.ExecutionContextID} })
	})
	on(event, func(proto.RuntimeExecutionContextsCleared) { rs.forget(inSession(id)) })
	on(event, func(e proto.TargetDetachedFromTarget) { rs.forget(inSession(e.SessionID)) })
}

func inSession(id proto.TargetSessionID) func(realm) bool {
	return func(r realm) bool { return r.id == id }
}

func (rs realms) forget(gone func(realm) bool) {
	for frame, living := range rs {
		if rs[frame] = slices.DeleteFunc(living, gone); len(rs[frame]) == 0 {
			delete(rs, frame)
		}
	}
}
