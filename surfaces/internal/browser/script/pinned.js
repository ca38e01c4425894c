// Records in several parts: a term with its descriptions, and the pieces of a grid's row that share an aria-rowindex.

const firstColumnOf = (part) => Number(attr(ownCells(part)[0] || part, 'aria-colindex'));

// splitRowsOf gives, for each part of a split row, all its parts from left to right. The first stands for the row.
const splitRowsOf = memo((table) => {
  const numbered = new Map();
  for (const part of all('[role=row][aria-rowindex], tr[aria-rowindex]', table)) {
    if (closest(part, ARIA_TABLES) !== table || !ownCells(part).length || !(isShown(part) || ownCells(part).some(isShown))) continue;
    const index = attr(part, 'aria-rowindex');
    numbered.set(index, [...(numbered.get(index) || []), part]);
  }
  const sideBySide = (parts) => parts.every((part) => onOneLine(ownCells(part).find(isShown) || part, ownCells(parts[0]).find(isShown) || parts[0]));
  const isSplit = (parts) => parts.length > 1 && (distinct(parts.map(firstColumnOf)).length === parts.length || sideBySide(parts));
  const rows = [...numbered.values()].filter(isSplit).map((parts) => parts.sort((a, b) => firstColumnOf(a) - firstColumnOf(b) || boxOf(a).left - boxOf(b).left));
  return new Map(rows.flatMap((parts) => parts.map((part) => [part, parts])));
});

// isIndex recognises a definition list of records, such as search results: each term is a link, and its descriptions say more.
const isIndex = memo((list) => {
  const terms = childrenOf(list).filter((el) => el.localName === 'dt');
  return list.localName === 'dl' && terms.length > 0 && terms.every((term) => all('a[href]', term).some((link) => textOf(link).length * 2 > textOf(term).length));
});

function definitionOf(part) {
  let term = part;
  while (term.localName !== 'dt' && term.previousElementSibling) term = term.previousElementSibling;
  const parts = [term];
  while (parts.at(-1).nextElementSibling?.localName === 'dd') parts.push(parts.at(-1).nextElementSibling);
  return parts;
}

function partsOfRow(row) {
  if (row.matches('dt, dd') && isIndex(parentOf(row))) return definitionOf(row);
  const table = row.hasAttribute('aria-rowindex') && closest(row, ARIA_TABLES);
  return (table && splitRowsOf(table).get(row)) || [row];
}

// inSeenOrder puts rows from top to bottom, since a grid may place them whatever their order in the markup.
function inSeenOrder(rows) {
  if (rows.every((row) => row.cells && !row.hasAttribute('aria-rowindex')) && !(rows.length && isRearranged(parentOf(rows[0]), rows))) return rows;
  const topOf = (row) => Math.round(boxOf(boxOf(row).height ? row : cellsOf(row).find(isShown) || row).top);
  return rows.toSorted((a, b) => topOf(a) - topOf(b));
}

// isRearranged reports whether styles may draw a list's records in another order than the markup's.
const isRearranged = (list, rows) => (styleOf(list).display.endsWith('flex') && styleOf(list).flexFlow.includes('reverse')) || rows.some((row) => styleOf(row).order !== '0' || styleOf(row).position === 'absolute');

const inReadingOrder = (elements) => elements.toSorted((a, b) => (onOneLine(a, b) ? (boxOf(a).left - boxOf(b).left) * (styleOf(a).direction === 'rtl' ? -1 : 1) : boxOf(a).top - boxOf(b).top));
