// What a check or an action sees of its target.

const MOST_VALUES = 200;
const LONGEST_VALUE = 200000;

// The elements of the last look, for the action or the screenshot that follows.
let matched = [];

function valueFor(el, probe) {
  const { role } = probe.target;
  switch (probe.read) {
    case 'enabled':
      return [String(!isDisabled(el))];
    case 'checked':
      if (checkedState(el) === null) throw new Unclear(`${describe(el)} is not something that can be checked`);
      return [el.indeterminate && el.type === 'checkbox' ? 'false' : String(checkedState(el))];
    case 'selected':
      return [selectedState(el)];
    case 'value':
      return valuesOf(el);
  }
  if (detailValues().has(el)) return [role === 'cell' ? standingValue(el, detailValues().get(el), tidy(probe.want || '')) : detailValues().get(el)];
  if (probe.read === 'number' && role === 'text') return [numberNear(el, tidy(probe.target.name || ''))];
  if (/^(text|message|error)$/.test(role)) return [wordsOf(el, tidy(probe.want || probe.target.name || ''))];
  if (sectionParts().has(el) && role === 'region') return [shorten(sectionParts().get(el).map(textOf).join(' '), LONGEST_VALUE)];
  if (role === 'column') return [columnName(el)];
  if (role === 'row' && recordParts(el).length > 1) return [textsOf(el).join(' ')];
  if (probe.read === 'presence') return [shorten(roleOf(el) || role === 'image' ? nameOf(el) : leadingText(el), 300)];
  if (isField(el)) return [valuesOf(el).join(', ')];
  const text = spelledLike(el, tidy(probe.want || '')) || (role === 'cell' ? cellText(el) : roleOf(el) ? nameOf(el) : '');
  return [shorten(role === 'cell' ? standingValue(el, text, tidy(probe.want || '')) : text, LONGEST_VALUE)];
}

// numberNear gives the smallest text round some words that has a number in it.
function numberNear(el, words) {
  const hasNumber = (text) => /\d/.test(text);
  const around = closest(el, (up) => hasNumber(textOf(up)) || up.textContent.length > 300) || el;
  const line = linesOf(around).find((text) => hasWords(tidy(text), words) && hasNumber(text));
  return line || textOf(around.textContent.length > 300 ? el : around);
}

// judged narrows or widens what was found to what counts for a check.
function judged(found, { target, claim, read, want }) {
  const [short] = looseRows(read === 'place' ? target : target.in, {}).filter(({ words }) => !claim.loose?.includes(words));
  const fit = short && rowFit(short.row, short.words);
  if (fit === POINTED) return { elements: [], lost: short.target, doubt: pointedIn(short.row, short.words) };
  if (fit === OTHER || fit === SHORT) return { elements: [], lost: short.target, doubt: `"${short.words}" is only a part of the row "${shorten(textOf(short.row), 150)}"` };
  if (target.role === 'page about' && !found.elements.length && target.name === target.name.toLowerCase()) return { doubt: `the page does not call itself "${target.name}", but that may only describe it` };
  if (target.role === 'page about' && found.elements.length && viewOf(target.name) === 'own' && !namesView(target.name)) return { elements: [], doubt: `the page is about "${target.name}", but does not say whose` };
  const isTitleLike = (el) => areaOf(el) === 'main' && !closest(el, DECLARED_CONTROLS) && !rowAround(el) && !isNotice(el);
  if (target.role === 'page about' && !found.elements.length && showing(top(), tidy(target.name)).some(isTitleLike)) return { doubt: `the page shows "${target.name}", but not as its title` };
  if (read === 'presence') return isDescribed(target.in) ? weighInPlace(found, target, claim) : weigh(found, target, claim);
  const [el] = claim.thorough ? found.elements : [];
  const veil = el && target.role === 'cell' && found.elements.length === 1 && textOf(el) && veilOf(el, '');
  const mixed = el && ((read === 'enabled' && mixedState(el)) || (isField(el) && mixedField(el, read)));
  if (veil || mixed) return { elements: [], doubt: `${describe(el)} ${mixed || `is ${veil}`}` };
  const near = el && claim.holds && read === 'text' && found.elements.length === 1 && want && nearlyHolds(el, tidy(want));
  return near ? { elements: [], near } : {};
}

// look observes a probe: {target, read, want, acting, hidden, among, claim}.
function look(given) {
  const probe = { ...given, target: withSpacedPaths(given.anyCase ? respelt(given.target) : given.target) };
  const found = search(probe.target, { acting: probe.acting, hidden: probe.hidden, dragged: probe.dragged });
  const { elements, rank, scopes, lost, frames, exact, doubt, near } = { ...found, ...(probe.claim && found.scopes.length && judged(found, probe)) };
  // A word that the planner took from a sentence may be somebody's first name.
  const isFirstName = given.anyCase && /^\p{Lu}\p{Ll}+$/u.test(probe.target.name) && new RegExp(`part of "${probe.target.name} \\p{Lu}\\p{Ll}+"$`, 'u').test(near || '');
  const sight = { found: elements.length, rank, lost, frames, exact, doubt: isFirstName ? near : doubt, near };
  if (probe.acting && elements.length) sight.loose = looseRows(probe.target, probe).map(({ words }) => words);
  if (probe.claim && !probe.claim.absent) sight.message = messageStamp(elements);
  if (probe.read === 'place') {
    sight.places = placesOf(elements, probe.target);
  } else if (probe.read === 'said' && probe.target.role === 'main content') {
    sight.values = distinct([...elements, ...dialogs(), ...noticesIn(top(), false)].flatMap(linesOf)).filter((line) => line.length <= 400).toSorted((a, b) => likeness(b, probe.want || '') - likeness(a, probe.want || '')).slice(0, 20);
  } else if (probe.read === 'said' && probe.target.role !== 'dialog') {
    Object.assign(sight, saidBy(elements, probe.before), probe.claim?.thorough && { unmarked: scopes.flatMap(newSentences) });
  } else if (probe.read) {
    const read = probe.read === 'presence' ? elements.slice(0, 20) : elements;
    sight.values = read.flatMap((el) => valueFor(el, probe));
    if (probe.read === 'text') sight.embedded = read.flatMap((el, index) => framesIn(el).map((frame) => ({ index, key: frameKey(frame) })));
  }
  if (probe.among) sight.among = shorten(amongText(probe.target, scopes, elements), EXCERPT + 400);
  return { sight, elements };
}

// amongText gives the text in which something was sought, with the match in it if there is one.
function amongText(target, scopes, elements) {
  const words = tidy(target.name || '');
  const text = scopes.slice(0, 5).map((scope) => excerpt(scope, words)).join(' ');
  const first = elements.length && /^(text|message|error|row)$/.test(target.role) ? shorten(wordsOf(elements[0], words), 300) : '';
  return !first || hasWords(tidy(text), words) ? text : `${first} … ${text}`;
}

function describe(el) {
  const name = shorten(roleOf(el) ? nameOf(el) : leadingText(el), 60);
  return (roleOf(el) || `<${el.localName}>`) + (name ? ` "${name}"` : '');
}

// whereabouts tells one match from another, for a person who must choose.
function whereabouts(el) {
  const row = closest(parentOf(el), 'tr, [role=row], li, article');
  if (row && areaOf(el) === 'main') return `${describe(el)} in row "${shorten(textOf(row), 40)}"`;
  return `${describe(el)} in ${areaOf(el) === 'main' && sectionOf(el) ? `"${sectionOf(el)}"` : `the ${areaOf(el)} area`}`;
}

const pairsOf = (text) => new Set([...text.toLowerCase()].map((_, at, letters) => letters[at] + (letters[at + 1] || '')));

function likeness(a, b) {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

function nearest(items, name, textFor) {
  const scored = items.slice(0, 2000).map((item) => [item, name ? likeness(textFor(item), name) : 0]);
  return scored.sort((a, b) => b[1] - a[1]).map(([item]) => item);
}

// instead says what the page has in place of a target that is not there.
function instead(target) {
  const { scopes, lost } = locate(target, { acting: true });
  if (lost && !scopes.length && target.in) return instead(lost);
  const quoted = (texts) => distinct(texts).slice(0, 4).map((text) => `"${shorten(text, 100)}"`).join(', ');
  const say = (lead, list) => (list ? `${lead} ${list}` : '');
  if (ROLE_TESTS[target.role]) {
    if (locate({ ...target, nth: 0 }, { acting: true, hidden: true }).elements.some((el) => !isPresent(el))) return 'it is in the page but hidden';
    const kin = (el) => target.role === 'control' || isField(el) === FIELD_ROLES.has(target.role);
    const controls = inAll(scopes, declaredIn).slice(0, 2000).filter((el) => kin(el) && isPresent(el) && nameOf(el));
    return say('the nearest are', distinct(nearest(controls, target.name, nameOf).map(describe)).slice(0, 4).join(', '));
  }
  if (/^(message|error)$/.test(target.role)) return say('the page says', quoted(noticesIn(top(), false).map((el) => wordsOf(el))));
  if (target.role === 'text') {
    const lines = scopes.flatMap((scope) => (sourceText(scope).length > LONG_TEXT ? [] : linesOf(scope)));
    const said = noticesIn(top(), true).map((el) => wordsOf(el));
    return [say('the nearest text is', quoted(nearest(lines, target.name, String).slice(0, 2))), say('the page reports', quoted(said))].filter(Boolean).join('; ');
  }
  if (target.role === 'page about') return `its title is "${shorten(document.title, 100)}"`;
  if (target.role === 'element') return '';
  const others = locate({ role: target.role, in: target.in }, {}).elements.slice(0, MOST_VALUES);
  const label = (el) => (target.role === 'icon' ? nameOf(el) || hintsOf(el)[0] || '' : /^(row|heading|option|image|cell|column)$/.test(target.role) ? textOf(el) || nameOf(el) : titlesOf(el)[0] || '');
  return say('the nearest are', quoted(nearest(others, target.name || target.with?.join(' '), label).map(label).filter(Boolean)));
}

// capture gives what `find` keeps of an element: its text, its cells, and a target that finds it again.
function capture(el, target) {
  const headers = headersOfRow(el) || [];
  const cells = headers.map((header, index) => [columnName(header), textsOf(el)[index] || '']).filter(([name]) => name);
  const again = target.role === 'row' ? rowTarget(el, target.in) : null;
  return { text: textOf(el) || nameOf(el), cells, target: again || target };
}
