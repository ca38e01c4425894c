// Where things stand on a page, for a reader that must tell namesakes apart by their neighbours.

const OUTLINED_PIECES = 3000;

// newTree numbers elements as they are asked for. Its `parents` then hold each number's parent; the root is 0.
function newTree() {
  const numbers = new Map([[top(), 0]]);
  const parents = [0];
  const number = (el) => {
    if (!el) return 0;
    if (!numbers.has(el)) {
      const parent = number(parentOf(el));
      numbers.set(el, parents.push(parent) - 1);
    }
    return numbers.get(el);
  };
  return { number, parents };
}

function columnAround(el, place) {
  const cell = closest(el, CELLS);
  if (!cell) return '';
  // A row of filters stands under the headers.
  const above = !place && el.matches('input, select') && closest(cell, 'thead') && cell.parentElement.previousElementSibling?.cells?.[cell.cellIndex];
  if (above) return columnName(above);
  if (isHeaderCell(cell) && !place) return columnName(cell);
  const table = !place && el.matches('input, select') && closest(cell, TABLES);
  const over = table && listAt(table)?.headers[cellsByColumn(parentOf(cell)).indexOf(cell)];
  if (over) return columnName(over);
  const header = place?.list.headers[cellsByColumn(place.list.rows[place.index]).indexOf(cell)];
  return header ? columnName(header) : '';
}

// positionOf gives an element's place in the tree, in its list and on the screen.
function positionOf(el, tree, lists) {
  const place = rowIndex().get(rowAround(el));
  const box = boxOf(faceOf(el) || el);
  const modal = topModal();
  return {
    node: tree.number(el),
    area: areaOf(el),
    list: place ? lists.indexOf(place.list) + 1 : 0,
    row: place ? place.index + 1 : 0,
    column: shorten(columnAround(el, place), 80),
    x: Math.round((100 * (box.left + box.width / 2 + scrollX)) / (innerWidth || 1)),
    y: Math.round((100 * (box.top + box.height / 2 + scrollY)) / (innerHeight || 1)),
    covered: !!modal && !holds(modal, el) && areaOf(el) !== 'menu' && roleOf(el) !== 'option',
  };
}

// pieceElements lists the innermost elements that show text of their own, in document order.
function pieceElements() {
  const found = [];
  const walk = (el) => {
    if (found.length >= OUTLINED_PIECES || NO_TEXT.has(el.localName) || isEditor(el) || isPastLimit(rowIndex().get(el)) || styleOf(el).display === 'none') return;
    if (el !== top() && nodesOf(el).some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim() && isTextShown(node))) found.push(el);
    childrenOf(el).forEach(walk);
  };
  walk(top());
  return found;
}

// ownText is an element's text, without the blocks and fields inside it.
function ownText(el) {
  const read = (node) => (node.nodeType === Node.TEXT_NODE ? node.data : node.nodeType === Node.ELEMENT_NODE && gapAround(node) !== '\n' ? textParts(node)[0] : ' ');
  return squeeze(nodesOf(el).map(read).join(''));
}

const piecesOf = (tree, lists) =>
  pieceElements()
    .filter((el) => el.textContent.length < 2000 && ownText(el))
    .map((el) => ({ text: shorten(ownText(el), 200), heading: !!closest(el, HEADINGS), ...positionOf(el, tree, lists) }));
