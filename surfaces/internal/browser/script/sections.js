// Sections that no element holds: a heading, and what follows it as far as the next of its rank.

const levelOf = (heading) => Number(attr(heading, 'aria-level') || heading.localName.match(/^h(\d)$/)?.[1] || 2);

// The elements of such sections, by their headings.
const sectionParts = memo(() => new Map());

// laneUnder gives the box that stands under one of several headings in a strip of their own.
function laneUnder(heading) {
  const head = closest(heading, (el) => !parentOf(el) || textOf(parentOf(el)) !== textOf(heading));
  const strip = parentOf(head);
  const heads = strip ? childrenOf(strip).filter(isShown) : [];
  const lanes = strip?.nextElementSibling ? childrenOf(strip.nextElementSibling) : [];
  const isStrip = heads.length > 1 && heads.length === lanes.length && heads.every((el) => onOneLine(el, head) && !!closest(el, HEADINGS) + all(HEADINGS, el).length === 1 && linesOf(el).length === 1);
  const middle = (boxOf(head).left + boxOf(head).right) / 2;
  return (isStrip && lanes.find((lane) => isUnder(lane, head) && boxOf(lane).left < middle && middle < boxOf(lane).right)) || null;
}

// sectionAfter gives a heading and the siblings that belong to it, if it shares their parent with another section.
function sectionAfter(heading) {
  if (laneUnder(heading)) return [heading, laneUnder(heading)];
  const isStrip = (el) => textOf(el).length <= textOf(heading).length + 30 && !childrenOf(el).some((child) => isUnder(child, heading) && isShown(child));
  let head = heading;
  while (parentOf(head) !== top() && parentOf(head) && isStrip(parentOf(head)) && all(HEADINGS, parentOf(head)).length === 1) head = parentOf(head);
  const siblings = childrenOf(parentOf(head) || head);
  const headingOf = (el) => (el.matches(HEADINGS) ? el : head !== heading && shapeOf(el) === shapeOf(head) ? all(HEADINGS, el)[0] : null);
  const ends = (el) => el !== head && !!headingOf(el) && isShown(el) && levelOf(headingOf(el)) <= levelOf(heading);
  const rest = siblings.slice(siblings.indexOf(head) + 1);
  // A box under a heading of the same rank is a section too, but for the cards of which this one consists.
  const isPeer = (el) => {
    const title = all(HEADINGS, el).find(isShown);
    return !!title && levelOf(title) <= levelOf(heading) && /\p{L}/u.test(textOf(title)) && linesOf(el).length > 1 && linesOf(el)[0] === textOf(title) && !el.matches(`ul, ol, ${TABLES}`) && !(listAt(el)?.rows.length > 1);
  };
  const box = rest.find(isPeer);
  const peer = box && rest.slice(0, rest.indexOf(box)).some(textOf) && (siblings.some(ends) || !wrapsItem(box)) ? box : null;
  if (!siblings.some(ends) && !peer) return null;
  const end = rest.findIndex((el) => ends(el) || el === peer || el.matches('footer, aside'));
  const parts = end < 0 ? rest : rest.slice(0, end);
  // A card may hold nothing but two headings, such as a label and its figure.
  return siblings.every((el) => headingOf(el) || !textOf(el)) ? null : [head, ...parts];
}

// flatSections gives the headings of that name whose sections are of this kind.
function flatSections(scopes, target, manner) {
  const rankOf = (heading) => nameRank(headingNames(heading), target);
  const { rank, elements } = best(inAll(scopes, (scope) => all(HEADINGS, scope)), rankOf, manner);
  for (const heading of elements) if (sectionAfter(heading)) sectionParts().set(heading, sectionAfter(heading));
  return { rank, elements: elements.filter((heading) => sectionParts().has(heading)) };
}

const hasRecords = (scope) => listsIn(scope).some((list) => list.rows.length && (list.headers.length || !list.el.querySelector(FIELD_TAGS)));

// isDrawnUnder reports whether the nearest title above a record, in its column, has a name, unless the markup says where its section ends.
function isDrawnUnder(el, name) {
  const box = boxOf(el);
  const isOver = (title) => boxOf(title).bottom <= box.top + 1 && boxOf(title).left < box.right && box.left < boxOf(title).right;
  const over = all(TITLES).filter((title) => isShown(title) && textOf(title) && areaOf(title) === areaOf(el) && isOver(title));
  const nearest = over.reduce((a, b) => (boxOf(b).bottom > boxOf(a).bottom ? b : a), over[0]);
  const isTitledElse = (up) => up.matches(REGIONS) && !holds(up, nearest) && ariaNames(up).some(Boolean);
  const declared = nearest && closest(nearest, 'section, fieldset, article, [role=region]');
  return !!nearest && !!rowAround(el) && (!declared || holds(declared, el)) && nearest.matches(HEADINGS) && nameRank(headingNames(nearest), { name }) < NO_MATCH && !closest(el, isTitledElse);
}

// groupSections gives the group headers of that name in lists and tables. Each heads the records as far as the next.
function groupSections(scopes, target, manner) {
  const bannersOf = (list) => (list.el.matches(TABLES) ? rowsOfTable(list.el).filter((row) => row.parentNode.localName !== 'thead' && isBanner(row, list.headers.length)) : list.asides || []);
  const banners = inAll(scopes, listsIn).flatMap((list) => bannersOf(list).map((row) => [row, list]));
  const rankOf = (row) => nameRank([textOf(row), textOf(row).replace(/^\W+|\s*\(?\d+\)?$/g, '')], target);
  const found = best(banners.map(([row]) => row), rankOf, manner);
  for (const [banner, list] of banners.filter(([row]) => found.elements.includes(row))) {
    const next = banners.find(([row, other]) => other === list && precedes(banner, row))?.[0];
    sectionParts().set(banner, [banner, ...list.rows.filter((row) => precedes(banner, row) && (!next || precedes(row, next)))]);
  }
  return found;
}
