// Whether the page is still at work: changes to the DOM, and timers that will fire soon.

const realSetTimeout = window.setTimeout.bind(window);
const realRequestFrame = window.requestAnimationFrame.bind(window);
const now = performance.now.bind(performance);
const stringify = JSON.stringify;

// tell sends the driver a message.
const tell = (message) => window.__walkthroughTell?.(stringify(message));

// The driver asks to be woken once by the next change.
let wakeWanted = false;

function wake() {
  if (wakeWanted) tell({});
  wakeWanted = false;
}

// `changes` counts what has happened; `calmAt` is its value when a whole frame last passed without any.
let changes = 0;
let calmAt = -1;
let driverEpoch = -1;
let frameAskedAt = 0;

const restyled = new WeakMap();
const isBeingRestyled = (el) => restyled.get(el)?.times > 2 && now() - restyled.get(el).at < 50;

// How many changes there have been, those of style included.
let mutationRecords = 0;

function noteChanges(records) {
  mutationRecords += records.length;
  const at = now();
  let structural = false;
  for (const record of records) {
    const { attributeName, target } = record;
    noteWriting(record, at);
    if (attributeName !== 'style') {
      structural = true;
      continue;
    }
    const last = restyled.get(target);
    if (last?.at !== at) restyled.set(target, { at, times: last && at - last.at < 100 ? last.times + 1 : 1 });
  }
  if (structural) changes++;
  wake();
  scheduleScan();
}

const changeObserver = new MutationObserver(noteChanges);
const observedRoots = new WeakSet();

function observeChanges(root) {
  if (observedRoots.has(root)) return;
  observedRoots.add(root);
  changeObserver.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

// isCalm reports whether a frame has passed since the last change, and asks for one if not.
function isCalm(epoch) {
  if (epoch !== driverEpoch) changes++;
  driverEpoch = epoch;
  if (calmAt === changes) return true;
  // A hidden page, or one without scripts, draws no frame.
  if (frameAskedAt) return now() - frameAskedAt > 400;
  const since = changes;
  frameAskedAt = now();
  realRequestFrame(() =>
    realSetTimeout(() => {
      frameAskedAt = 0;
      calmAt = since;
      wake();
    }),
  );
  return false;
}

const LONGEST_TIMER = 2500;

// Pending timers by id, and how long each kind of timer has been waited for.
// A kind that comes back for longer than LONGEST_TIMER is a poll or a clock.
const timers = new Map();
const timeSpent = new Map();
const polls = new Set();
let firing = '';

function tracked(start, repeats) {
  return new Proxy(start, {
    apply(_, self, [callback, wait, ...rest]) {
      const delay = Number(wait) || 0;
      if (typeof callback !== 'function' || delay > LONGEST_TIMER) return notePending(start.call(window, callback, wait, ...rest), delay, repeats);
      const kind = `${delay} ${Function.prototype.toString.call(callback).slice(0, 80)}`;
      const run = function (...args) {
        if (timers.delete(id)) {
          timeSpent.set(kind, (timeSpent.get(kind) || 0) + Math.max(delay, 50));
          changes++;
          wake();
        }
        firing = kind;
        try {
          return callback.apply(this, args);
        } finally {
          firing = '';
        }
      };
      const id = start.call(window, run, wait, ...rest);
      const again = timeSpent.has(kind) && (timeSpent.get(kind) + delay > LONGEST_TIMER || repeats);
      if (again && (firing === kind || delay >= 100)) polls.add(kind);
      if (!again && !polls.has(kind)) timers.set(id, { delay, kind, due: now() + delay });
      return notePending(id, delay, repeats);
    },
  });
}

// wrap runs `before` ahead of a method, leaving the method looking native.
function wrap(owner, name, before) {
  owner[name] = new Proxy(owner[name], {
    apply(method, self, args) {
      before(self, args);
      return Reflect.apply(method, self, args);
    },
  });
}

// beginAction lets a timer that an earlier action used count again.
function beginAction() {
  observeChanges(document);
  noteInput();
  for (const kind of polls) if (!recentlyFired(kind)) polls.delete(kind);
  timeSpent.clear();
}

const recentlyFired = (kind) => timeSpent.has(kind) || firing === kind;

// A document that a script writes into may never be closed.
const isParsing = () => document.readyState === 'loading' && !BORN_BLANK;
const BORN_BLANK = location.protocol === 'about:';

const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), .spinner, .spinner-border, .loading, .loader, .skeleton';

// A router may turn the address first, and build the new page in slices that it hands itself by messages, out of the DOM's sight.
let turnedAt = -Infinity;
let slicedAt = -Infinity;
const isBuilding = () => now() - turnedAt < 5000 && now() - slicedAt < 40;

// pulse says what the page is still doing. Timers count if they are no longer than the horizon.
function pulse({ horizon, epoch, calm, spinners }) {
  wakeWanted = true;
  return {
    parsing: isParsing(),
    timers: (horizon > 100 && isBuilding()) || [...timers.values()].some((timer) => timer.delay <= horizon && now() < timer.due + 1000),
    restless: calm && (!isCalm(epoch) || document.getAnimations().some(isBriefFade)),
    spinner: spinners && all(BUSY).some(isShown),
  };
}

let checkingValidity = false;

function noteRefusal(event) {
  // Only the first invalid field of a submit shows its message.
  if (checkingValidity || (refusal && event.timeStamp - refusal.event.timeStamp < 20)) return;
  refusal = { event, field: event.composedPath()[0] };
  wake();
}

function installHooks() {
  window.setTimeout = tracked(window.setTimeout, false);
  window.setInterval = tracked(window.setInterval, true);
  for (const name of ['clearTimeout', 'clearInterval']) wrap(window, name, (_, [id]) => [timers, pending].forEach((known) => known.delete(id)));
  for (const name of ['pushState', 'replaceState']) wrap(History.prototype, name, () => (turnedAt = now()));
  wrap(MessagePort.prototype, 'postMessage', () => (slicedAt = now()));
  wrap(EventTarget.prototype, 'addEventListener', (self, [type]) => {
    if ((type === 'click' || type === 'mousedown') && self instanceof Element) listened.add(self);
    if (type === 'drop' && self instanceof Element) dropListeners.add(self);
  });
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(method, host, args) {
      const root = Reflect.apply(method, host, args);
      (closedRoots ||= new WeakMap()).set(host, root);
      observeChanges(root);
      return root;
    },
  });
  for (const kind of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    kind.prototype.checkValidity = new Proxy(kind.prototype.checkValidity, {
      apply(method, self, args) {
        checkingValidity = true;
        try {
          return Reflect.apply(method, self, args);
        } finally {
          checkingValidity = false;
        }
      },
    });
  }
  noteCanvasWords();
  noteAwaited();
  if (!isParsing()) observeChanges(document);
}

// The parser's own work would make a record of every node. So changes are observed
// from its end, or from the first look or input if that comes sooner.
function noteParsed() {
  observeChanges(document);
  noteMotion();
}

const clearRefusal = () => (refusal = null);
const noteMotion = () => {
  wake();
  scheduleScan();
};

let listeningOver;

// listen must be repeated after document.open, which drops a window's listeners along with the root element.
function listen() {
  if (listeningOver && listeningOver === document.documentElement) return;
  listeningOver = document.documentElement;
  const on = (types, listener) => types.forEach((type) => window.addEventListener(type, listener, true));
  on(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu', 'auxclick'], screenPress);
  on(['pointerdown', 'keydown', 'input'], beginAction);
  on(['invalid'], noteRefusal);
  on(['input'], clearRefusal);
  on(['transitionend', 'animationend', 'DOMContentLoaded'], noteMotion);
  on(['pagehide'], scan);
  document.addEventListener('readystatechange', noteParsed);
}

// A dialog that is fading in is not shown yet, though the DOM is still.
function isBriefFade({ playState, effect }) {
  return playState === 'running' && effect?.getComputedTiming().endTime <= 1000 && effect.getKeyframes().some((frame) => 'opacity' in frame);
}
