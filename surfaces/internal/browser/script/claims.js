// What counts for `is shown` and `is not shown`. A presence is strict and an absence is wide.
//
// A claim is {absent, thorough, known, typed, loose}: `known` says that the very thing was seen before
// the action, `typed` is what the step entered, and `loose` are short names by which it picked records.
// With `holds`, the check is that a text contains what is wanted.

const graded = (elements, fit) => elements.map((el) => ({ el, fit: typeof fit === 'function' ? fit(el) : fit }));
const inNotice = (el) => notices().some((notice) => holds(notice.el, el));
const says = (text, words, anyCase) => (anyCase ? hasWords(tidy(text).toLowerCase(), words.toLowerCase()) : hasWords(tidy(text), words));
const MOST_GRADED = 200;

// drawnText is what style sheets draw before and after an element.
const drawnText = (el) => ['::before', '::after'].map((side) => drawnAt(el, side)).filter(Boolean).join(' ');

// A field that is a check's scope shows its value. An editor that fills a frame is a scope without having been named.
const isNamedField = (scope) => isField(scope) && scope !== top();

// besideText finds the words where they are no text of the document: in fields, and in what CSS draws.
function besideText(scopes, words, claim) {
  const isEcho = (field, value) => field.matches('[type=password], [type=search], [role=searchbox]') || !!closest(field, '[role=search]') || claim.typed?.some((typed) => says(typed, words, true) && says(value, tidy(typed), true));
  const isMeant = (field) => scopes.includes(field) && isNamedField(field);
  const fields = inAll(scopes, (scope) => (isField(scope) ? [scope] : fieldsIn(scope))).filter((field) => isPresent(field) && !/checkbox|radio/.test(roleOf(field)));
  const inFields = fields.flatMap((el) =>
    valuesOf(el).filter((value) => says(value, words, claim.absent) && (isMeant(el) || !isEcho(el, value))).map((text) => {
      const fit = bestFit(mentionsIn(text, words).map(valueFit));
      return { el, text, fit: fit === WHOLE && !el.readOnly && !el.disabled && !isMeant(el) ? PART : fit };
    }),
  );
  const styled = inAll(scopes, (scope) => [scope, ...all('*', scope)]).filter((el, at) => at < 3000 || el.hasAttribute('class'));
  const drawn = styled.filter((el) => says(drawnText(el), words, claim.absent) && isPainted(el) && (isShown(el) || !textOf(el)));
  return [...inFields, ...scopes.flatMap((scope) => pictured(scope, words, claim.absent)), ...drawn.map((el) => ({ el, text: drawnText(el), fit: bestFit(mentionsIn(drawnText(el), words).map(valueFit)) }))];
}

// inOtherCase finds the words in another letter case. Where the very thing is known, a sentence that uses them is something else.
const inOtherCase = (elements, words, claim) => elements.filter((el) => !shows(el, words) && (!claim.known || standsAlone(el, words)));

// isRemark recognises another figure than the one that stands at a tile's name.
function isRemark(el, words, tile, name) {
  const pieces = isTableRow(tile) ? [] : textsOf(tile);
  const isBare = (text) => /^\P{L}*\d\P{L}*$/u.test(text);
  const at = pieces.findIndex((piece) => tidy(piece) === tidy(name || ''));
  const figures = at < 0 ? [] : [pieces[at - 1], pieces[at + 1]].filter((piece) => piece && isBare(piece));
  return isBare(words) && pieces.length <= 5 && figures.length > 0 && !figures.some((figure) => hasWords(figure, words)) && holds(tile, el);
}

function gradeText({ elements, scopes }, words, claim, _, target) {
  const wide = claim.absent ? inOtherCase(inAll(scopes, (scope) => showing(scope, words, true)), words, claim) : [];
  // A message may name what has just gone.
  const meant = [...elements, ...wide].filter((el) => !claim.absent || !claim.known || !inNotice(el));
  const found = meant.map((el, at) => ({ el, fit: at > MOST_GRADED || el === refusedField() ? WHOLE : textFit(el, words) }));
  for (const one of found) if (one.fit === WHOLE && target.in?.role === 'row' && scopes.some((tile) => isRemark(one.el, words, tile, target.in.name))) Object.assign(one, { fit: PART, why: `another figure than "${words}" stands at "${target.in.name}"` });
  return (claim.thorough || scopes.some(isNamedField)) && !found.some(({ fit }) => fit === WHOLE) ? [...found, ...besideText(scopes, words, claim)] : found;
}

function gradeNotices({ elements, scopes }, words, claim, role) {
  const wide = claim.absent ? inAll(scopes, (scope) => noticesIn(scope, role === 'error')).filter((el) => shows(el, words, true)) : [];
  return graded(distinct([...elements, ...wide]), (el) => {
    const mentions = el === refusedField() ? [] : mentionsIn(seamedText(el), words);
    return mentions.length ? bestFit(mentions.map(valueFit)) : WHOLE;
  });
}

const ECHO = /\b(results?|search\w*|match\w*|found|filter\w*|query)\b/i;

// strayText finds the words where a list that was not recognised as one may hold them.
function strayText(scope, words, claim) {
  const [main] = listsIn(scope);
  const hasList = !!main && (main.rows.length > 0 || main.headers.length > 0);
  const rows = new Set(listsIn(scope).flatMap((list) => list.rows.flatMap(recordParts)));
  return showing(scope, words, claim.absent).slice(0, 20).filter((el) => {
    if (![areaOf(scope), 'dialog'].includes(areaOf(el)) || isNotice(el) || closest(el, (up) => rows.has(up) || up.matches('thead, label, button'))) return false;
    const mentions = mentionsIn(seamedText(closest(el, (up) => gapAround(up) === '\n') || el), words).filter((mention) => valueFit(mention) !== OTHER);
    const lines = mentions.filter(({ before, after }) => !ECHO.test(before + ' ' + after) && !EMPTY_STATE.test(squeeze(seamless(before + words + after))));
    if (!hasList) return lines.length > 0;
    const isTitle = !!closest(el, main.headers.length ? HEADINGS : 'h1');
    return !isTitle && lines.some((mention) => !/\p{L}/u.test(mention.before) && nameFit(mention) === WHOLE && !furtherWords(mention)[1].length);
  });
}

function gradeRows({ elements, scopes }, words, claim, role, target) {
  const lists = inAll(scopes, listsIn);
  if (target.column) {
    const sameButForCase = (list) => list.rows.filter((row) => tidy(textsOf(row)[columnIndex(list.headers, tidy(target.column))] || '').toLowerCase() === words.toLowerCase());
    return graded(distinct([...elements, ...(claim.absent ? lists.flatMap(sameButForCase) : [])]), WHOLE);
  }
  const holding = (list) => rowsThatMayShow(list, words).filter((row) => recordParts(row).some((part) => shows(part, words, claim.absent && !claim.known)));
  const rows = target.with ? elements : innermost(distinct([...elements, ...lists.flatMap(holding)]));
  const found = rows.map((el, at) => {
    if (target.partial || claim.loose?.includes(words)) return { el, fit: WHOLE };
    const fit = rowFit(el, words);
    const side = fit === WHOLE && at < MOST_GRADED && !target.in && besideTheList(el, lists);
    // Once the record itself has been seen, what only tells of it is something else.
    if (claim.known && claim.absent && (side || fit === POINTED || fit === SHORT)) return { el, fit: OTHER };
    return side ? { el, fit: DOUBT, why: `"${words}" is only under "${side}"` } : { el, fit, why: fit === POINTED && pointedIn(el, words) };
  });
  if (!claim.thorough || target.with || found.some(({ fit }) => fit === WHOLE)) return found;
  const doubts = (elements, why) => elements.map((el) => ({ el, fit: DOUBT, why: why(shorten(textOf(el), 100)) }));
  return [
    ...found,
    ...doubts(inAll(scopes, (scope) => strayText(scope, words, claim)), (text) => `the page shows "${text}", but not in anything that is recognised as a list`),
    ...doubts(claim.known ? [] : lists.flatMap((list) => respelled(list, words)), (text) => `the row "${text}" may stand for "${words}"`),
    ...doubts(inAll(scopes, (scope) => foldedAway(scope, words)), (text) => `"${words}" is folded away under "${text}"`),
  ];
}

// gradeNamed widens the absence of a control or a heading to other letter cases, to longer names, and from a button to a link.
function gradeNamed({ elements, scopes }, words, claim, role) {
  if (!claim.absent) return elements.map((el) => (showsOtherName(el, words) ? { el, fit: DOUBT, why: `${describe(el)} shows the words "${shorten(textOf(el), 60)}"` } : { el, fit: WHOLE }));
  if (elements.length) return graded(elements, WHOLE);
  const isKin = (el) => role === 'heading' || ROLE_TESTS[role](el) || (/^(button|link)$/.test(role) && /^(button|link)$/.test(roleOf(el)) && !claim.known && areaOf(el) === 'main');
  const pool = inAll(scopes, (scope) => (role === 'heading' ? all(HEADINGS, scope) : declaredIn(scope)));
  return pool.filter((el) => mayBeNamed(el, words) && isKin(el) && isPresent(el)).flatMap((el) => {
    const text = [nameOf(el), textOf(el)].find((name) => says(name, words, true));
    const mentions = text ? mentionsIn(text, words).filter((mention) => valueFit(mention) === WHOLE) : [];
    if (mentions.some((mention) => !furtherWords(mention).flat().length && !isCopy(mention))) return [{ el, fit: WHOLE }];
    if (!mentions.length || claim.known) return [];
    const isTitle = roleOf(el) === 'link' && !looksLikeButton(el) && !!closest(el, 'td, li, article') && areaOf(el) === 'main';
    const leads = mentions.some((mention) => !furtherWords(mention)[0].length);
    return [{ el, fit: isTitle ? (words.includes(' ') ? bestFit(mentions.map(nameFit)) : leads ? DOUBT : OTHER) : leads && areaOf(el) !== 'navigation' ? WHOLE : DOUBT }];
  });
}

const GRADERS = { text: gradeText, message: gradeNotices, error: gradeNotices, row: gradeRows, heading: gradeNamed };

// unread grades words that a person cannot read, or only in part. A record's name may be cut short.
function unread(holder, words, claim, role) {
  const isProse = /^(text|heading|message|error)$/.test(role);
  if (role === 'image' && holder.complete && holder.currentSrc && !holder.naturalWidth && !claim.absent) return { fit: DOUBT, why: `the picture "${nameOf(holder)}" did not load` };
  const el = isProse ? holder : /^(row|button|link|control)$/.test(role) && words && showing(holder, words)[0];
  if (!el) return null;
  const share = isProse && words ? shareInSight(el, words) : 1;
  const veil = share < 0.9 ? 'cut off' : veilOf(el, words);
  return veil && { fit: claim.absent || (share > 0.1 && share < 0.9) ? DOUBT : OTHER, why: `"${shorten(textOf(el), 100)}" is in the page, but ${veil}` };
}

// nearlyHolds says why the words in an element are not what it can be said to contain.
function nearlyHolds(el, words) {
  const holders = showing(el, words).slice(0, 20);
  const flaws = holders.map((holder) => {
    const mentions = mentionsIn(seamedText(closest(holder, (up) => !isInline(up)) || holder), words);
    return mentions.length && mentions.every((mention) => valueFit(mention) === OTHER) ? `"${words}" is only a part of "${shorten(lineOf(holder, words), 150)}"` : unread(holder, words, {}, 'row')?.why;
  });
  return (flaws.every(Boolean) && flaws[0]) || '';
}

// isPassedOver reports whether some words label a radio or a box that is off.
function isPassedOver(el) {
  const box = closest(el, 'label')?.control;
  return !!box && /^(radio|checkbox)$/.test(box.type) && !box.checked && (box.type === 'radio' || !rowAround(el) || fieldsIn(rowAround(el)).length > 1);
}

// weigh gives the elements that count for a claim, and why a person must decide if none does.
function weigh(found, target, claim) {
  const words = tidy(target.name || '');
  const grade = GRADERS[target.role] || (ROLE_TESTS[target.role] && gradeNamed);
  const candidates = words && grade && !target.nth ? grade(found, words, claim, target.role, target) : graded(found.elements, WHOLE);
  if (claim.thorough && target.role === 'error' && !candidates.length) candidates.push(...found.scopes.flatMap((scope) => unmarkedErrors(scope, claim.absent)).filter(({ el }) => !words || shows(el, words, claim.absent)));
  if (claim.thorough && candidates.length <= 20) for (const one of candidates) Object.assign(one, one.fit !== OTHER && !one.text && unread(one.el, words, claim, target.role));
  if (target.role === 'text' && !claim.absent && /^(row|detail|cell)$/.test(target.in?.role)) {
    for (const one of candidates) if (isPassedOver(one.el) && one.fit !== OTHER) Object.assign(one, { fit: DOUBT, why: `"${words}" is only a choice there, and is not the chosen one` });
  }
  if (target.role === 'message' && claim.absent && !words) {
    const errors = noticesIn(top(), true);
    for (const one of candidates) if (errors.includes(one.el)) Object.assign(one, { fit: DOUBT, why: `the message "${shorten(wordsOf(one.el), 100)}" is an error, and only a success may be meant` });
  }
  const isShut = (scope) => !all('option', scope).length && !optionsIn(top()).some((el) => el.localName !== 'option' && isShown(el));
  if (target.role === 'option' && target.in?.role === 'field' && !candidates.length && found.scopes.every(isShut)) {
    return { elements: [], doubt: `${describe(found.scopes[0])} shows its options only while it is open` };
  }
  const proving = (verdict) => candidates.filter(({ fit }) => fit[claim.absent ? 1 : 0] === verdict);
  const explain = (one) => one && (one.why || `"${words}" is only ${isField(one.el) ? 'in a field, as' : 'a part of'} "${shorten(one.text || lineOf(one.el, words), 150)}"`);
  const counted = proving(true);
  for (const { el, text } of counted) if (text) detailValues().set(el, text);
  return {
    elements: distinct(counted.map(({ el }) => el)),
    exact: counted.some(({ el, fit }) => fit === WHOLE && found.elements.includes(el) && !inNotice(el)),
    doubt: counted.length ? '' : explain(proving(null)[0]),
    near: counted.length ? '' : explain(proving(false)[0]),
  };
}

const lineOf = (el, words) => linesOf(closest(el, (up) => gapAround(up) !== '') || el).find((line) => says(line, words, true)) || textOf(el);

// looseRows gives the rows of a target, itself or its scopes, that only a longer name answers to.
function looseRows(target, manner) {
  if (!target) return [];
  const words = tidy(target.name || '');
  const rows = target.role === 'row' && words && !target.column && !target.partial ? locate(target, { acting: manner.acting, scope: true }).elements : [];
  const isLoose = rows.length > 0 && rows.every((row) => rowFit(row, words) !== WHOLE);
  return [...(isLoose ? [{ target, words, row: rows[0] }] : []), ...looseRows(target.in, manner)];
}
