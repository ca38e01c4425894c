// From a target to the elements that it names.
//
// A target is {nth, role, name, partial, like, column, with, in}. The manner is
// {acting, hidden}: an action forgives case and prefers what is in front, and
// hidden takes in what is not shown. With `dragged`, what can be dragged comes first.

class Unclear extends Error {}

// best keeps the elements whose rank is the best that the manner allows.
function best(elements, rankOf, manner) {
  const ranked = elements.map((el) => [el, rankOf(el)]).filter(([el, rank]) => rank < (manner.acting ? NO_MATCH : OTHER_CASE) && (manner.hidden || isPresent(el)));
  const rank = ranked.reduce((least, [, one]) => Math.min(least, one), NO_MATCH);
  return { rank, elements: ranked.filter(([, one]) => one === rank).map(([el]) => el) };
}

function byName(elements, target, manner) {
  const ranked = (how) => best(elements, (el) => (!how.name ? EXACT : mayBeNamed(el, how.name) ? nameRank(namesOf(el), how) : NO_MATCH), manner);
  // Of the fields that have some words in their names, an action means the one that has no others.
  const whole = target.partial && manner.acting && target.role === 'field' && ranked({ name: target.name });
  return whole?.elements?.length ? whole : ranked(target);
}

const byTitle = (elements, target, manner) =>
  best(elements.filter((el) => manner.hidden || isShown(el)), (el) => (target.name ? nameRank(titlesOf(el), target) : EXACT), manner);

function wordsRank(el, words) {
  if (!words) return EXACT;
  if (el === refusedField()) return hasWords(tidy(el.validationMessage), words) ? EXACT : NO_MATCH;
  return shows(el, words) ? EXACT : shows(el, words, true) ? OTHER_CASE : NO_MATCH;
}

const byWords = (elements, target, manner) => best(elements, (el) => Math.min(...recordParts(el).map((part) => wordsRank(part, target.name))), manner);
const inAll = (scopes, list) => (scopes.length === 1 ? list(scopes[0]) : distinct(scopes.flatMap(list)));

function findControls(scopes, target, manner) {
  const ofRole = (elements) => {
    const named = target.name ? elements.filter((el) => mayBeNamed(el, target.name)) : elements;
    const { rank, elements: found } = byName(named.filter(ROLE_TESTS[target.role]), target, manner);
    // A menu item or a tab and the link in it are one thing.
    const isWrapper = (el) => found.some((inner) => inner !== el && holds(el, inner) && textOf(inner) === textOf(el));
    const pressed = (el) => (manner.acting && !manner.scope && el.localName === 'li' && all('button', el).find((inner) => textOf(inner) === textOf(el))) || el;
    return { rank, elements: /^(menu item|tab)$/.test(target.role) ? found.filter((el) => !isWrapper(el)).map(pressed) : found };
  };
  const declared = ofRole(inAll(scopes, declaredIn));
  if (declared.rank === EXACT || FIELD_ROLES.has(target.role) || target.role === 'link') return declared;
  const clickables = inAll(scopes, clickablesIn);
  const loose = target.role === 'button' ? byName(clickables.filter(looksLikeButton), target, manner) : ofRole(clickables);
  return loose.rank < declared.rank ? loose : declared;
}

function findText(scopes, target, manner) {
  if (!target.name) return { rank: EXACT, elements: scopes.filter(textOf) };
  const refused = refusedField();
  const bubble = refused && scopes.some((scope) => holds(scope, refused)) && wordsRank(refused, target.name) === EXACT ? [refused] : [];
  let rank = EXACT;
  let elements = [...inAll(scopes, (scope) => showing(scope, target.name)), ...bubble];
  if (!elements.length && manner.acting) [rank, elements] = [OTHER_CASE, inAll(scopes, (scope) => showing(scope, target.name, true))];
  if (manner.acting) elements = preferring(elements, (el) => spellingsOf(el).includes(target.name));
  return { rank, elements };
}

function rowsWhere(list, target, manner) {
  const index = columnIndex(list.headers, target.column, manner.acting);
  const rankOf = (row) => {
    const cell = cellsByColumn(row)[index];
    if (!cell || (!cell.firstElementChild && !mayShow(cell, target.name))) return NO_MATCH;
    const isLane = list.rows.length === 1 && list.headers[index].matches(HEADINGS); // of a board, which stacks its cards
    const names = [cellText(cell), ...spellingsOf(cell), ...(isLane ? linesOf(cell) : [])].map(tidy);
    return names.some((name) => (target.partial ? hasWords(name, target.name) : name === target.name)) ? EXACT : NO_MATCH;
  };
  return best(index < 0 ? [] : list.rows, rankOf, manner);
}

// An outline seeks hundreds of rows in one list, so a list's plain texts are read once.
const rowSources = memo((list) => list.rows.map((row) => (composites().has(row) || gridRows().has(row) || recordParts(row).length > 1 ? null : sourceText(row))));

function rowsThatMayShow(list, words) {
  const [sources, tokens] = [rowSources(list), tokensOf(words)];
  return list.rows.filter((_, at) => sources[at] === null || tokens.every((token) => sources[at].includes(token)));
}

// rowsIn finds records. A total or a group's header is found only by name, where no record answers as well.
function rowsIn(scope, target, manner) {
  const lists = listsIn(scope);
  const records = rowsAmong(lists, scope, target, manner);
  if (!(target.name || target.with) || !lists.some((list) => list.asides?.length)) return records;
  const isExact = (row) => !!target.with || !!target.column || hasExactly(row, target.name);
  if (records.some(isExact)) return records;
  const asides = rowsAmong(lists.map((list) => ({ ...list, rows: list.asides || [] })), scope, target, manner);
  return asides.length && (!records.length || (TOTAL_LABEL.test(target.name) && !target.partial)) ? asides : records;
}

function rowsAmong(given, scope, target, manner) {
  const lists = target.with ? given.map((list) => ({ ...list, rows: list.rows.filter((row) => hasPieces(row, target.with.map(tidy))) })) : given;
  if (!target.name && !target.column && target.with) return lists[0]?.rows.length ? lists[0].rows : innermost(lists.flatMap((list) => list.rows));
  if (!target.name && !target.column) return lists[0]?.rows || [];
  if (target.column && lists.some((list) => list.rows.length) && lists.every((list) => columnIndex(list.headers, target.column, manner.acting) < 0)) {
    const columns = lists.flatMap((list) => list.headers.map(columnName)).filter(Boolean);
    throw new Unclear(`no table has a column "${target.column}"` + (columns.length ? `; the columns are ${columns.map((name) => `"${name}"`).join(', ')}` : ''));
  }
  const found = lists.map((list) => (target.column ? rowsWhere(list, target, manner) : byWords(rowsThatMayShow(list, target.name), target, manner)));
  const rank = Math.min(...found.map((one) => one.rank));
  const perList = found.map((one) => (one.rank === rank ? one.elements : []));
  const rows = perList[0]?.length ? perList[0] : innermost(perList.flat());
  // An action may name a person whose names have a column each.
  if (!rows.length && manner.scope && manner.acting && !target.column && !target.with && isFullName(target.name)) {
    const apart = lists.flatMap((list) => rowsThatMayShow(list, target.name.split(' ')[0]).filter((row) => isTableRow(row) && hasPieces(row, target.name.split(' '))));
    if (apart.length === 1) return apart;
  }
  // A line of a form or of a filter is no record, but it can say where a field is.
  if (!rows.length && manner.scope && !target.column && !target.with) return innermost(showing(scope, target.name).map((el) => closest(el, 'tr, [role=row], li')).filter((row) => row && holds(scope, row) && !isHeaderRow(row) && fieldsIn(row).length));
  if (target.column || target.partial) return rows;
  const own = preferring(rows, (row) => rows.length > MOST_GRADED || !onlyPointsTo(row, target.name));
  const exact = preferring(own, (row) => hasExactly(row, target.name));
  return manner.scope ? preferring(exact, (row) => rowFit(row, target.name) === WHOLE) : exact;
}

function cellsIn(scope, target, manner) {
  const lists = headersOfRow(scope) ? [{ headers: headersOfRow(scope), rows: [scope] }] : listsIn(scope);
  if (!target.name) return (lists[0]?.rows || []).flatMap(cellsOf);
  const columns = lists.map(({ headers, rows }) => ({ headers, rows, index: columnIndex(headers, target.name, true) })).filter(({ index }) => index >= 0);
  if (!columns.length) {
    const details = [manner, { acting: true }].map((how) => detailsNamed(scope, target.name, how)).find((found) => found.length);
    return details || (manner.acting && !manner.scope ? [] : fieldsAsValues(scope, target));
  }
  for (const { headers, index } of columns) {
    const namesakes = distinct(headers).filter((header) => groupHeaders().has(header) && tidy(columnName(header)) === target.name);
    const names = distinct(namesakes.flatMap(groupedNames));
    if (names.length > 1 && namesakes.includes(headers[index])) throw new Unclear(`several columns are called "${target.name}"; name one of ${names.map((name) => `"${name}"`).join(', ')}`);
  }
  return columns.flatMap(({ rows, index }) => distinct(rows.map((row) => (row === scope ? slotsInSight(row) : cellsByColumn(row))[index])).filter(Boolean));
}

function findColumns(scopes, target, manner) {
  const headers = inAll(scopes, (scope) => distinct(listsIn(scope).flatMap((list) => list.headers)));
  return best(headers, (header) => (target.name ? nameRank(columnNames(header), target) : EXACT), manner);
}

function findDialogs(scopes, target, manner) {
  const open = dialogs().filter((dialog) => scopes.some((scope) => holds(scope, dialog)));
  const titled = byTitle(target.name ? open : preferring(open, (dialog) => dialog === topDialog()), target, manner);
  return titled.elements.length ? titled : byWords(open, target, manner);
}

function findElements(scopes, target, manner) {
  try {
    return best(inAll(scopes, (scope) => all(target.name, scope)), () => EXACT, manner);
  } catch {
    throw new Unclear(`"${target.name}" is not a CSS selector`);
  }
}

// findLists means the main list when the target names none.
function findLists(scopes, target, manner, keep) {
  const lists = inAll(scopes, (scope) => listsIn(scope).filter((list) => list.weight).map((list) => list.el).filter(keep));
  const mainIsGone = (scope) => target.role === 'list' && listsIn(scope)[0]?.weight === 0;
  if (!target.name && !target.nth && scopes.every(mainIsGone)) return exactly([]);
  if (!target.name) return { rank: EXACT, elements: target.nth ? inDocumentOrder(lists) : lists.filter(isShown).slice(0, 1) };
  return byTitle(distinct([...lists, ...inAll(scopes, (scope) => all(`${TABLES}, ul, ol, [role=list]`, scope).filter(keep))]), target, manner);
}

function sectionsTitled(scopes, target, manner) {
  const flat = target.name && flatSections(scopes, target, manner);
  if (flat?.elements?.length) return flat;
  const { rank, elements } = byTitle(inAll(scopes, regionsIn), target, manner);
  const groups = target.name && !elements.length && groupSections(scopes, target, manner);
  if (groups?.elements?.length) return groups;
  const panels = target.name && !elements.length ? inAll(scopes, (scope) => panelsTitled(scope, target.name, manner)) : [];
  if (panels.length) return { rank: OTHER_NAME, elements: innermost(distinct(panels)) };
  return { rank, elements: innermost(preferring(elements, (el) => el.matches(REGIONS))) };
}

const inDocumentOrder = (elements) => elements.toSorted((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
const exactly = (elements) => ({ rank: EXACT, elements });
const selecting = (selector, match) => (scopes, target, manner) => match(inAll(scopes, (scope) => all(selector, scope)), target, manner);

const FINDERS = {
  text: findText,
  element: findElements,
  dialog: findDialogs,
  icon: findIcons,
  column: findColumns,
  heading: selecting(HEADINGS, (headings, target, manner) => best(headings, (el) => (target.name ? nameRank([...namesOf(el), ...headingNames(el)], target) : EXACT), manner)),
  image: selecting('img, [role=img], svg[aria-label]', byName),
  form: selecting('form, [role=form], [role=search]', byTitle),
  frame: selecting(FRAMES, byTitle),
  option: (scopes, target, manner) => byName(inAll(scopes, optionsIn), target, manner),
  row: (scopes, target, manner) => exactly(inAll(scopes, (scope) => rowsIn(scope, target, manner))),
  cell: (scopes, target, manner) => exactly(inAll(scopes, (scope) => cellsIn(scope, target, manner))),
  table: (scopes, target, manner) => findLists(scopes, target, manner, (el) => el.matches(TABLES) || !!listAt(el)?.headers.length),
  list: (scopes, target, manner) => findLists(scopes, target, manner, (el) => !target.nth || !el.matches(TABLES)),
  sidebar: (scopes, target, manner) => byTitle(inAll(scopes, sidebarsIn), target, manner),
  'main content': () => exactly([mainContent()]),
  message: (scopes, target, manner) => byWords(inAll(scopes, (scope) => noticesIn(scope, false)), target, manner),
  error: (scopes, target, manner) => byWords(inAll(scopes, (scope) => noticesIn(scope, true)), target, manner),
  menu(scopes, target, manner) {
    const popups = selecting(MENUS, byTitle)(scopes, target, manner);
    return popups.elements.length || !manner.scope ? popups : selecting('nav, [role=navigation], [role=menubar], .navbar, .menu', byTitle)(scopes, target, manner);
  },
  region(scopes, target, manner) {
    const sections = sectionsTitled(scopes, target, manner);
    return sections.elements.length || !manner.scope || manner.acting || !target.name || target.partial ? sections : exactly(calledSo(scopes, target));
  },
  'page about': (scopes, target) => exactly(window === window.top && isPageAbout(target.name) ? [top()] : []),
  place: findDescribed,
  detail: findDescribed,
};

// destinationOf is where a link leads, or the element itself if that says nothing.
const destinationOf = (el) => (el.matches('a[href]') && !/^(#$|#!$|javascript:|$)/.test(attr(el, 'href')) && !el.matches('[onclick], [data-method], [data-turbo-method], [data-toggle], [data-bs-toggle]') ? el.href : el);

// A long form repeats the button that sends it. The buttons of two records are not one, since a script may tell them apart.
const ofTwoRecords = (a, b) => attr(a, 'onclick') !== attr(b, 'onclick') || (!!rowAround(a) && !!rowAround(b) && textOf(rowAround(a)) !== textOf(rowAround(b)));
const sendsAlike = (a, b) => !!a.form && a.form === b.form && a.type === 'submit' && ['type', 'name', 'value', 'formAction'].every((key) => a[key] === b[key]) && !ofTwoRecords(a, b) && !rowAround(a)?.querySelector('input[type=checkbox]');

const sendsEntry = (el) => el.type === 'submit' && !!el.form && all(FIELD_TAGS, el.form).some((field) => entered.has(field));

// leadsRow reports whether no word of a row stands before an element of it.
function leadsRow(row, el) {
  const cell = childrenOf(row).findIndex((child) => holds(child, el));
  return !childrenOf(row).slice(0, cell).some((child) => /\p{L}/u.test(textOf(child)));
}

// narrow drops what an action cannot mean: what a modal shuts off, and a second link to one place.
function narrow(elements) {
  const inFront = preferring(elements, (el) => !!topModal() && holds(topModal(), el));
  const apart = inFront.length > 1 ? innermost(inFront) : inFront;
  if (apart.length < 2) return apart;
  const sole = (is) => {
    const some = apart.filter(is);
    return some.length === 1 && some;
  };
  // A list that a field has dropped down lies over the page.
  const isOffered = (el) => !!focused()?.matches('input') && !!closest(el, (up) => (up.matches('[role=listbox]') || POPUP_MARKS.test(marksOf(up))) && styleOf(up).position === 'absolute');
  // So does the menu of the control that was just used.
  const isUnfolded = (el) => !!focused()?.matches('a, button') && !!closest(el, (up) => styleOf(up).position === 'absolute' && up.parentElement === focused().parentElement);
  const over = sole(isOffered) || sole(isUnfolded);
  if (over) return over;
  // What each entry of a side list has is not meant unless the entry is named.
  const aside = apart.filter((el) => areaOf(el) === 'sidebar');
  if (aside.length > 1 && apart.length === aside.length + 1) return apart.filter((el) => !aside.includes(el));
  if (apart.length === 2 && sendsAlike(...apart)) return apart.slice(0, 1);
  // Of several forms' buttons, that of the form which was just filled is meant.
  return sole(sendsEntry) || (new Set(apart.map(destinationOf)).size === 1 ? preferring(apart, (el) => areaOf(el) === 'main').slice(0, 1) : apart);
}

// surroundings are where a field's messages stand: what describes it, its wrapper, and what follows that up to the next field.
function surroundings(field) {
  const describing = (el) => ['aria-describedby', 'aria-errormessage'].flatMap((name) => referenced(el, name));
  const others = all(FIELD_TAGS).filter((el) => el !== field && !holds(field, el));
  const isForeign = (el) => el.matches('form, main, body, dialog') || others.some((other) => holds(el, other)) || !!el.querySelector('[type=submit], h1, h2');
  let wrapper = field;
  while (parentOf(wrapper) && !isForeign(parentOf(wrapper))) wrapper = parentOf(wrapper);
  const found = [wrapper, ...describing(field)];
  const taken = others.flatMap(describing);
  for (let next = wrapper.nextElementSibling; next && !isForeign(next) && !next.matches('button, label:not(.error)'); next = next.nextElementSibling) {
    if (!taken.includes(next)) found.push(next);
  }
  return distinct(found);
}

// partsOfScope gives the elements in which a target is sought, of one that its scope names.
function partsOfScope(el, { role, in: scope }) {
  if (scope?.role === 'field' && /^(text|error|message)$/.test(role)) return surroundings(el);
  if (scope?.role === 'region' || isDescribed(scope)) return sectionParts().get(el) || el;
  if (scope?.role !== 'row' || role === 'cell') return el;
  // A line of several labelled values is no record, and a label stands for its own value alone.
  const details = role === 'text' && scope.name && !headersOfRow(el)?.length && partsOfRow(el).length === 1 ? detailsIn(el) : [];
  const own = details.length > 1 && details.find(({ label }) => tidy(label) === withoutMark(tidy(scope.name)));
  return own ? own.el : recordParts(el);
}

// locate gives {elements, rank, scopes}, and in `lost` the scope that is not on the page.
const locate = (target, manner) => located(JSON.stringify([target, manner]));

const located = memo((key) => {
  const [given, manner] = JSON.parse(key);
  const target = { ...given, name: given.role === 'element' ? given.name : tidy(given.name || ''), column: tidy(given.column || '') };
  if (manner.acting && !manner.scope && target.in?.role === 'place' && !target.nth && (target.in.like || !isLandmark(target.in.name))) {
    const anywhere = locate({ ...given, in: target.in.in }, { ...manner, scope: true });
    const elements = nearestTo(target.in.name, anywhere.elements, target.in.like);
    return { ...anywhere, elements: manner.hidden ? elements : narrow(elements) };
  }
  const outer = target.in ? locate(target.in, { acting: manner.acting, scope: true }) : exactly([top()].filter(Boolean));
  const scopes = outer.elements.flatMap((el) => partsOfScope(el, target));
  if (!scopes.length) return { elements: [], rank: NO_MATCH, scopes, lost: outer.lost || target.in };
  let { elements, rank } = (target.like ? findLike : FINDERS[target.role] || findControls)(scopes, target, manner);
  if (!elements.length && !manner.acting && /^(region|place)$/.test(target.in?.role) && target.name && !scopes.some(hasRecords)) {
    elements = locate({ ...given, nth: 0, in: target.in.in }, manner).elements.filter((el) => isDrawnUnder(el, tidy(target.in.name)));
    scopes.push(...elements.map(parentOf));
  }
  // What a person calls a tab may be built as any link or button.
  if (!elements.length && target.role === 'tab' && manner.acting) ({ elements, rank } = findControls(scopes, { ...target, role: 'control' }, manner));
  // An entry's name may be made of its title, its time and its place.
  if (!elements.length && target.role === 'control' && target.name && manner.acting && !target.like) {
    elements = innermost(inAll(scopes, declaredIn).filter((el) => mayBeNamed(el, target.name) && isPresent(el) && textsOf(el).map(tidy).includes(target.name)));
  }
  if (target.nth) {
    if (manner.acting) elements = preferring(elements, (el) => !!topModal() && holds(topModal(), el));
    elements = [elements.at(target.nth > 0 ? target.nth - 1 : -1)].filter(Boolean);
  } else if (manner.acting && !manner.scope && !manner.hidden) {
    if (manner.dragged) elements = preferring(elements, canBeDragged);
    elements = target.role === 'row' ? elements : narrow(elements);
    // A record's own box stands before its words, and before any other box that it has.
    if (target.role === 'checkbox' && !target.name && target.in?.role === 'row' && outer.elements.length === 1 && elements.length && leadsRow(scopes[0], elements[0])) elements = elements.slice(0, 1);
  }
  return { elements, rank, scopes };
});

// splitAtFrame parts `A in B in frame F in C` into `A in B` and `frame F in C`, at the outermost frame.
function splitAtFrame(target) {
  if (!target.in) return null;
  const deeper = splitAtFrame(target.in);
  if (deeper) return { inside: { ...target, in: deeper.inside }, frame: deeper.frame };
  return target.in.role === 'frame' ? { inside: { ...target, in: undefined }, frame: target.in } : null;
}

// Frame elements by the number under which the driver knows them.
const frameElements = [];

function frameKey(el) {
  if (!frameElements.includes(el)) frameElements.push(el);
  return frameElements.indexOf(el);
}

const framesIn = (scope) => (scope.matches(FRAMES) ? [scope] : all(FRAMES, scope)).filter((frame) => isShown(frame) && !editedBody(frame));

const innerSearch = (frame, target) => ({ key: frameKey(frame), target, origin: { x: boxOf(frame).left, y: boxOf(frame).top } });

// search is locate, with the frames in which the search goes on and what to seek there.
function search(target, manner) {
  const split = splitAtFrame(target);
  if (split) {
    const frames = locate(split.frame, manner).elements;
    return { elements: [], rank: NO_MATCH, scopes: [], lost: frames.length ? null : split.frame, frames: frames.map((el) => innerSearch(el, split.inside)) };
  }
  const found = locate(target, manner);
  const settled = found.elements.length && (target.nth || /^(row|cell|table|list|main content|frame)$/.test(target.role) || (topModal() && holds(topModal(), found.elements[0])));
  const [scopes, sought] = found.lost ? [[top()].filter(Boolean), target] : [found.scopes, { ...target, in: isDescribed(target.in) && !target.in.in && found.scopes[0] === top() ? target.in : undefined }];
  return { ...found, frames: settled ? [] : inAll(scopes, framesIn).map((el) => innerSearch(el, sought)) };
}
