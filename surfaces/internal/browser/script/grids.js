// Tables that are built of divs, where only their places tie cells to columns.

const HEAD_MARKS = /\b(head|header|headers|thead|th|heading)\b/;

// The cells of such rows, and their headers. Where no element holds a row, its first cell stands for it.
const gridRows = memo(() => new Map());

// recordParts gives the elements that make up a record.
const recordParts = (row) => (gridRows().get(row)?.cells.includes(row) ? gridRows().get(row).cells.filter(Boolean) : [...partsOfRow(row), ...cellsFromAbove(row)]);

const onOneLine = (a, b) => Math.abs(boxOf(a).top - boxOf(b).top) < Math.min(boxOf(a).height, boxOf(b).height) || Math.abs(boxOf(a).top - boxOf(b).top) < 2;

// gridHead gives the header cells that an element begins with, and the children that follow them.
function gridHead(el) {
  const children = childrenOf(el);
  if (children.length < 2 || el.matches('table, thead, tbody, tr, ul, ol, form')) return null;
  let strip = children[0];
  let marked = HEAD_MARKS.test(marksOf(strip));
  while (strip.childElementCount === 1 && strip.localName !== 'table') marked = HEAD_MARKS.test(marksOf((strip = strip.firstElementChild))) || marked;
  if (strip.localName === 'h1') return null; // a title, and the count beside it
  if (strip.localName === 'table') return isHeaderOnly(strip) && !children[1].querySelector('table') ? { headers: headersOf(strip).filter(isShown), body: children.slice(1) } : null;
  const flat = styleOf(el).display === 'grid' && children.length > 3 && onOneLine(children[0], children[1]);
  if (!flat && (strip.childElementCount < 2 || strip.childElementCount > 50)) return null;
  const headers = flat ? children.filter((child) => onOneLine(child, children[0])) : childrenOf(strip).filter(isShown);
  const isBold = (cell) => Number(styleOf(cell).fontWeight) >= 600;
  if (!marked && !(headers.every(isBold) && !isBold(children.at(-1).lastElementChild || children.at(-1)))) return null;
  const isHead = headers.filter(textOf).length > 1 && headers.every((cell) => onOneLine(cell, headers[0]) && boxOf(cell).height < 100 && textOf(cell).length < 60);
  return isHead ? { headers, body: children.slice(flat ? headers.length : 1) } : null;
}

// gridAt describes the table that an element draws with divs, or is null.
function gridAt(el) {
  const { headers, body } = gridHead(el) || {};
  if (!headers?.length) return null;
  const columnOf = (part) => headers.findIndex((header) => Math.abs(boxOf(header).left - boxOf(part).left) < 10 && Math.abs(boxOf(header).right - boxOf(part).right) < 24);
  const lines = [];
  const walk = (part, depth) => {
    if (depth > 7 || !isShown(part) || part.matches(TABLES)) return;
    const column = columnOf(part);
    const wraps = column < 0 || (headers.length === 1 && childrenOf(part).some((child) => columnOf(child) === 0));
    if (wraps) return childrenOf(part).forEach((child) => walk(child, depth + 1));
    const line = lines.findLast((cells) => !cells[column] && onOneLine(cells.find(Boolean), part)) || lines[lines.push(Array(headers.length).fill(null)) - 1];
    line[column] = part;
  };
  body.forEach((part) => walk(part, 0));
  // A page's bar may line up with its sidebar and its content.
  if (lines.flat().some((cell) => cell && (boxOf(cell).height > 200 || cell.matches('nav, aside, main') || cell.querySelector(`${TABLES}, nav, h1`)))) return null;
  const full = lines.filter((cells) => cells.filter(Boolean).length * 2 > headers.length && cells.some((cell) => cell && textOf(cell)));
  const rows = full.map((cells) => {
    const [first, ...rest] = cells.filter(Boolean);
    const holder = closest(first, (up) => rest.every((cell) => holds(up, cell)));
    const row = full.length > 1 && full.slice(0, 2).every((other) => holds(holder, other.find(Boolean))) ? first : holder === el ? first : holder;
    gridRows().set(row, { cells, headers });
    return row;
  });
  return rows.length ? { el, weight: 6, headers, ...sortOut(rows, headers) } : null;
}
