// Targets with `like`, which were written without sight of their page: the one control whose name has most of the words.

const REVERSING = /^(all|not|no|out|off|without|never|another)$/i;
// Before other words, these make another deed of them: "Don't send", "Cancel order".
const UNDOING = /^(don|undo|cancel|discard|delete|remove)$/;
const LEAST_LIKENESS = 42;

const likeWords = (text) => (text.match(/[\p{L}\p{N}]+/gu) || []).filter((word) => !/^(the|an?)$/i.test(word));
const folded = (word) => word.toLowerCase().replace(/ies$/, 'y').replace(/(?<=[^s])s$/, '');
const isNaming = (word) => /^\p{Lu}|\d/u.test(word);

// resemblance scores a name against the words for it. Further words in either may not make another thing of it.
function resemblance(said, name, isRecord) {
  const own = likeWords(name);
  const [ours, theirs] = [said, own].map((words) => words.map(folded));
  if (!ours.length || !theirs.length) return 0;
  const bent = own.every((word) => said.some((other) => other.toLowerCase() === word.toLowerCase())) ? 0 : 6;
  if (ours.join('') === theirs.join('')) return 100 - bent;
  if ((UNDOING.test(ours[0]) && !theirs.includes(ours[0])) || (UNDOING.test(theirs[0]) && !ours.includes(theirs[0]))) return 0;
  const at = ours.findIndex((_, from) => theirs.every((word, i) => ours[from + i] === word));
  if (at >= 0) {
    const left = said.toSpliced(at, theirs.length);
    if (left.some((word) => REVERSING.test(word)) || (left.some(isNaming) && (at > 0 || isRecord))) return 0;
    return 55 + (30 * theirs.length) / ours.length - bent;
  }
  const missing = theirs.reduce((rest, word) => (rest[0] === word ? rest.slice(1) : rest), ours);
  return missing.length || theirs.some((word) => REVERSING.test(word) && !ours.includes(word)) ? 0 : 35 + (30 * ours.length) / theirs.length;
}

function mostLike(elements, said, manner) {
  // To a check, words in front make another thing of a name: "Old code" says nothing of the code.
  const mayBeMeant = (name) => manner.acting || !likeWords(name).length || said.some((word) => folded(word) === folded(likeWords(name)[0]));
  const scoreOf = (el) => {
    const fit = (names) => Math.max(0, ...names.filter(mayBeMeant).map((name) => resemblance(said, name, roleOf(el) === 'link' && !looksLikeButton(el))));
    const score = Math.max(fit(namesOf(el)), 0.7 * fit(hintsOf(el)));
    return score && score + (sendsEntry(el) ? 12 : 0) + (topModal() && holds(topModal(), el) ? 30 : 0) + (/main|dialog|menu/.test(areaOf(el)) ? 2 : 0);
  };
  const scored = elements.filter((el) => manner.hidden || isPresent(el)).map((el) => [el, scoreOf(el)]);
  const most = Math.max(LEAST_LIKENESS, ...scored.map(([, score]) => score));
  return scored.filter(([, score]) => score === most).map(([el]) => el);
}

// findLike finds a control or a field. What is to be clicked may also be a select's option, or a text that takes clicks,
// and a checkbox may be that of a record.
function findLike(scopes, target, manner) {
  const loosely = { ...manner, acting: true };
  const plain = { ...target, like: false };
  if (target.role === 'icon') return likeWords(target.name).map((name) => findIcons(scopes, { ...plain, name }, loosely)).find((found) => found.elements.length) || exactly([]);
  const fits = (el) => (target.role === 'control' ? !/^(field|dropdown)$/.test(roleOf(el)) : target.role === 'field' ? !/checkbox|radio/.test(roleOf(el)) : true);
  const named = findControls(scopes, plain, loosely);
  if (named.elements.length) return { ...named, elements: preferring(named.elements, fits) };
  const said = likeWords(target.name);
  const isKin = target.role === 'checkbox' ? (el) => /checkbox|radio/.test(roleOf(el)) : ROLE_TESTS[target.role];
  const pool = distinct([...inAll(scopes, declaredIn), ...(target.role === 'control' ? inAll(scopes, clickablesIn) : [])]).filter(isKin);
  const options = () => inAll(scopes, (scope) => all('select', scope)).filter(isPresent).flatMap((select) => [...select.options].filter((option) => !option.selected && resemblance(said, optionLabel(option)) > 90));
  const saysOther = (el) => likeWords(textOf(el)).length <= said.length + 3 && !resemblance(said, textOf(el));
  const texts = () => findText(scopes, plain, loosely).elements.filter((el) => !closest(el, HEADINGS) && !saysOther(el));
  const boxesOf = (row) => recordParts(row).flatMap(declaredIn).filter(isKin).filter((box, at, own) => !at || !leadsRow(recordParts(row)[0], own[0]));
  const boxes = () => inAll(scopes, (scope) => rowsIn(scope, { name: target.name }, loosely)).flatMap(boxesOf);
  const others = { control: [options, texts], checkbox: [boxes] }[target.role] || [];
  for (const way of [() => mostLike(pool.filter(fits), said, manner), ...others, () => mostLike(pool, said, manner)]) {
    const elements = way();
    if (elements.length) return { rank: OTHER_CASE, elements };
  }
  return { rank: NO_MATCH, elements: [] };
}

// nearestTo keeps the elements that share the smallest part of the page with some words. Where those label a choice, only its own options count.
function nearestTo(words, elements, isLabel) {
  const anchors = preferring(showing(top(), tidy(words), true), (el) => standsAlone(el, tidy(words)));
  const sizeOf = (el) => Math.min(...anchors.map((anchor) => closest(anchor, (up) => holds(up, el))?.querySelectorAll('*').length ?? Infinity));
  const least = Math.min(...elements.map(sizeOf));
  // What stands in a record is of that record alone.
  const isOwn = (el) => !rowAround(el) || anchors.some((anchor) => rowAround(anchor) === rowAround(el) || !rowAround(anchor));
  const offersChoice = (up) => all('[type=radio], [role=radio], button', up).length > 1;
  const isOption = (el) => anchors.some((anchor) => holds(closest(anchor, offersChoice) || top(), el));
  return least === Infinity ? [] : elements.filter((el) => sizeOf(el) === least && isOwn(el) && (!isLabel || isOption(el)));
}

const squeezedLike = (name) => (lookalike(name).replace(/\s/g, '') === name.replace(/\s/g, '') ? lookalike(name) : '');

// withSpacedPaths gives a row such as "north/depot" the spaces that the page sets round its slash.
function withSpacedPaths(target) {
  const isPath = target?.role === 'row' && /^\p{L}[\w.-]*\/[\w.-]+$/u.test(target.name) && !showing(top(), target.name).length;
  return target && { ...target, name: (isPath && squeezedLike(target.name)) || target.name, in: withSpacedPaths(target.in) };
}

// respelt gives a target's name in the letter case, and with the spaces or the mark behind a label, that the page has.
function respelt(target) {
  const name = tidy(target.name || '');
  const { scopes } = locate(target, {});
  if (!name || inAll(scopes, (scope) => showing(scope, name)).length) return target;
  const labelled = [...name.matchAll(/ /g)].slice(0, 3).flatMap(({ index }) => [':', ' ='].map((mark) => name.slice(0, index) + mark + name.slice(index)));
  for (const spelling of [name, ...labelled]) {
    const [holder] = inAll(scopes, (scope) => showing(scope, spelling, true));
    const shown = holder && textOf(holder).match(patternOf(spelling))?.[0];
    if (shown) return { ...target, name: shown };
  }
  const spelling = squeezedLike(name);
  return spelling ? { ...target, name: spelling } : underItsLabel(target, name, scopes) || target;
}

// underItsLabel reads "Colour Red" as the value Red under a column or a label Colour, if that is all that a cell there says.
function underItsLabel(target, name, scopes) {
  for (const { index } of target.role === 'text' ? [...name.matchAll(/ /g)].slice(0, 3) : []) {
    const [label, value] = [name.slice(0, index), name.slice(index + 1)];
    const cells = inAll(scopes, (scope) => cellsIn(scope, { name: label }, { acting: true }));
    const cell = cells.find((el) => tidy(textOf(el)).toLowerCase() === value.toLowerCase());
    if (cell) return { role: 'text', name: tidy(textOf(cell)), in: { role: 'detail', name: label, in: target.in } };
  }
  return null;
}
