// What stands under a name, whichever of a section, a column, a labelled value, a field or a record the page has made of it.

// The fields that a line has given a value since the document loaded.
const entered = new WeakSet();

// fieldsAsValues gives the fields that show a labelled value. What was only typed, or came back with an error, is no record of anything.
function fieldsAsValues(scope, target) {
  const fields = findControls([scope], { role: 'field', name: target.name }, { acting: true }).elements.filter((el) => !/checkbox|radio/.test(roleOf(el)));
  if (fields.length && (fields.some((el) => entered.has(el)) || noticesIn(top(), true).length)) {
    throw new Unclear(`"${target.name}" is only a field here, whose value may not have been stored`);
  }
  return fields;
}

// The areas that people mean by the names of the parts that every page has.
const AREAS_CALLED = new Map([['menu', /navigation|sidebar|menu/], ['navigation', /navigation|sidebar/], ['sidebar', /sidebar|navigation/], ['footer', /footer/]]);
const isLandmark = (name) => name === 'top bar' || AREAS_CALLED.has(name);

// isOwnList reports whether a place is only the page's own name, as "document list" is on the page Documents.
function isOwnList(place) {
  const name = place.name.replace(/ (list|listing|table|library|overview)$/i, '');
  return isPageAbout(name) && namesView(name) && listsIn(mainContent()).length > 0;
}

// calledSo gives the parts of some scopes that bear a name, in any letter case.
function calledSo(scopes, { role, name }) {
  const [target, manner] = [{ name }, { acting: true, scope: true }];
  const sections = () => sectionsTitled(scopes, target, manner).elements;
  const values = () => inAll(scopes, (scope) => cellsIn(scope, target, manner)).flatMap((el) => (isField(el) ? distinct([el, tagBoxOf(el) || el]) : el));
  // A tab or a menu's entry bears a name, and holds nothing.
  const isOnlyName = (row) => recordParts(row).length === 1 && !isTableRow(row) && spaced(textOf(row)).replace(/\s*\d+$/, '') === spaced(name);
  const records = () => inAll(scopes, (scope) => listsIn(scope).flatMap((list) => rowsThatMayShow(list, name).filter((row) => hasExactly(row, name) && !isOnlyName(row)))).flatMap(recordParts);
  // A table may have its title in a header row of its own.
  const isTitle = (row) => cellsOf(row).filter(textOf).length === 1 && spaced(textOf(row)) === spaced(name);
  const tables = () => inAll(scopes, listsIn).filter((list) => list.headers.length > 1 && list.el.matches(TABLES) && rowsOfTable(list.el).slice(0, 2).filter(isHeaderRow).some(isTitle)).map((list) => list.el);
  const isTopStrip = (el) => boxOf(el).top + (closest(el, isFixed) ? 0 : scrollY) < 90 && boxOf(el).height < 160 && boxOf(el).width > innerWidth / 2 && isShown(el);
  const landmarks = () => (name === 'top bar' ? outermost(blocksIn(top()).filter(isTopStrip)) : AREAS_CALLED.has(name) ? inAll(scopes, (scope) => outermost(blocksIn(scope).filter((el) => AREAS_CALLED.get(name).test(areaOf(el))))) : []);
  // A tree or a side list often has a title that only screen readers get, such as "Shelf selection".
  const titled = (el) => sharesWord(attr(el, 'aria-label') || document.getElementById(attr(el, 'aria-labelledby'))?.textContent || '', name.replace(/ list$/, ''));
  const sideLists = () => inAll(scopes, (scope) => all('nav, [role=navigation], [role=tree]', scope)).filter((el) => / list$/.test(name) && titled(el) && isShown(el));
  // What else bears the page's own name is a breadcrumb or a menu's entry.
  const lesser = () => (isOwnList({ name }) ? [] : [values, records, sideLists].reduce((found, way) => (found.length ? found : way()), []));
  for (const way of role === 'detail' ? [values, sections] : [landmarks, sections, tables, () => records().filter((row) => headersOfRow(row)?.length), lesser]) {
    const found = way();
    if (found.length) return found;
  }
  return [];
}

// calledFully gives the parts whose title goes on after a name, as "Kept crops" does after "Kept", if there is one such title.
function calledFully(scopes, target) {
  const isTitle = (text) => spaced(text).startsWith(`${spaced(target.name)} `) && text.split(' ').length <= target.name.split(' ').length + 2;
  const holders = inAll(scopes, (scope) => showing(scope, target.name, true)).slice(0, 50).filter((el) => !closest(el, DECLARED_CONTROLS));
  const titles = distinct(holders.map((el) => withoutMark(linesOf(el)[0] || '')).filter(isTitle));
  return titles.length === 1 ? calledSo(scopes, { ...target, name: titles[0] }) : [];
}

const describedAs = (scopes, target) => (isOwnList(target) ? [calledSo] : [calledSo, calledFully]).map((way) => way(scopes, target)).find((found) => found.length) || [];

// A place and a detail are only described, so the page need have nothing of that name.
const isDescribed = (target) => /^(place|detail)$/.test(target?.role);
const findDescribed = (scopes, target) => exactly(describedAs(scopes, target).length ? describedAs(scopes, target) : scopes);

// labelOver gives the column or the label under which an element stands, or ''.
function labelOver(el) {
  const row = closest(el, isTableRow);
  const header = row && headersOfRow(row)?.[cellsByColumn(row).findIndex((cell) => cell && holds(cell, el))];
  return header ? columnName(header) : detailsIn(top()).find((detail) => holds(detail.el, el) && hasWords(tidy(detail.text), tidy(textOf(el))))?.label || '';
}

const sharesWord = (a, b) => spaced(a).split(' ').some((word) => word.length > 2 && spaced(b).split(' ').some((other) => other.slice(0, 4) === word.slice(0, 4)));

// doubtOfPlace says why what was found in a described place settles nothing, or gives ''.
function doubtOfPlace(target, elements, claim) {
  const place = target.in;
  const around = place.in ? locate(place.in, { scope: true }).elements : [top()];
  const called = describedAs(around, { ...place, name: tidy(place.name) });
  if (called.length) {
    // What bears the name may be only the link to a list, in which no row ever stands.
    const holdsRows = () => called.some((el) => listsIn(el).length) || sectionsTitled(around, { name: tidy(place.name) }, { acting: true, scope: true }).elements.length;
    if ((claim.absent || !elements.length) && target.role === 'row' && !holdsRows() && locate({ ...target, in: place.in }, {}).elements.length) return `it is listed, and what the page calls "${place.name}" is no list`;
    const mayBeAnother = place.role === 'place' && place.name === place.name.toLowerCase() && !claim.absent && !elements.length;
    return mayBeAnother && locate({ ...target, in: place.in }, {}).elements.length ? `it is on the page, but not in what the page calls "${place.name}"` : '';
  }
  if (!elements.length) return '';
  const isRecord = (el) => listsIn(mainContent())[0]?.rows.some((row) => holds(row, el));
  if (!place.in && isOwnList(place) && elements.every(isRecord)) return '';
  if (claim.absent) return `it is on the page, where nothing is called "${place.name}"`;
  const isListed = (el) => !!closest(el, 'select') && !namesOf(closest(el, 'select')).some((name) => sharesWord(name, place.name));
  if (place.role === 'place' && elements.every(isListed)) return `nothing is called "${place.name}", and it stands in a field of another name`;
  const isMentioned = () => showing(top(), tidy(place.name), true).length || isPageAbout(place.name) || sharesWord(document.title, place.name);
  if (place.role === 'place' && /^\p{Lu}/u.test(place.name) && !isMentioned()) return `it is on the page, which does not mention "${place.name}"`;
  if (AREAS_CALLED.has(place.name)) return `it is on the page, which is not seen to have a ${place.name}`;
  if (place.name === 'top bar' && elements.every((el) => boxOf(el).top + scrollY > 160)) return 'it is on the page, but not at the top';
  if (!place.in && !/\p{L}|\p{Sc}/u.test(target.name)) return `nothing is called "${place.name}", and a number alone may stand for anything`;
  const isOneOfMany = (el) => !!rowAround(el) && listsIn(top()).some((list) => list.rows.length > 1 && list.rows.includes(rowAround(el)));
  if (place.role === 'detail' && !place.in && elements.every(isOneOfMany)) return `nothing is called "${place.name}", and it stands in one of several records`;
  const labels = elements.map(labelOver);
  return place.role === 'detail' && labels.every((label) => label && !sharesWord(label, place.name)) ? `nothing is called "${place.name}", and it stands under "${labels[0]}"` : '';
}

function weighInPlace(found, target, claim) {
  const weighed = weigh(found, target, claim);
  const doubt = doubtOfPlace(target, weighed.elements, claim);
  return doubt ? { elements: [], doubt } : weighed;
}
