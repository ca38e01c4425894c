// Records: the rows of tables, the items of lists, and runs of cards.

const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const ARIA_TABLES = '[role=table], [role=grid], [role=treegrid]';
const LAYOUT = '[role=presentation], [role=none]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role~=columnheader]';
const ITEM_MARKS = /\b(item|card|entry|record|result|tile|post|product|task|todo|comment|[a-z]+ row)\b/;
const NOT_RECORDS = /\b(form|field|input|btn|button|buttons|toolbar|tools|actions|tabs?|nav|menu|pagination|paginator|pager|breadcrumbs?|help|skeleton|filters?|sort|steps|social)\b/;
const EMPTY_STATE = /^(no|nothing|0|there (are|is) no|you have no)\b.*\b(found|yet|available|results?|records?|items?|data|entries|here|match\w*|in your|to (show|display))\b|^(no|0) \w+s\.?$|^loading\W*$|\bis empty\W*$/i;

const isDataTable = (el) => el.matches(TABLES) && !el.matches(LAYOUT) && (!!el.tHead || !el.querySelector(`table:not(${LAYOUT}), :scope :is(td, th) table`));
const isTableRow = (el) => el.matches('tr, [role=row]') || gridRows().has(el);
const ownCells = memo((row) => (row.cells ? [...row.cells] : outermost(all(CELLS, row))));
const declaredCells = memo((row) => partsOfRow(row).flatMap(ownCells));
const cellsOf = (row) => gridRows().get(row)?.cells.filter(Boolean) || declaredCells(row);
const isHeaderCell = (cell) => cell.matches('th:not([scope=row]), [role~=columnheader]');

function isHeaderRow(row) {
  if (row.parentNode.localName === 'thead') return true;
  if (row.localName === 'tr' && row.querySelector('td')) return false;
  return cellsOf(row).length > 0 && cellsOf(row).every(isHeaderCell);
}

const rowsOfTable = memo((table) => (table.rows ? [...table.rows] : all('[role=row], tr', table)).filter((row) => partsOfRow(row)[0] === row));

// headersOf gives a table's header cell for each column. Some widgets keep them in a table of their own.
const headersOf = memo((table) => {
  const rows = rowsOfTable(table).slice(0, 4).filter(isHeaderRow);
  const twin = (!rows.length || (table.tHead && !hasShownHead(table))) && tableBeside(table, 'previousElementSibling');
  return twin && isHeaderOnly(twin) ? headersOf(twin) : rows.length ? headersAmong(rows) : [];
});

const tableBeside = (table, side) => lineage(parentOf(table), 6).map((el) => el[side]?.querySelector('table')).find(Boolean);
const isHeaderOnly = (table) => !!table.tHead && !table.tBodies.length;
const hasShownHead = (table) => !!table.tHead && boxOf(table.tHead).height > 1;
const columnName = (header) => (textOf(header) || contentName(header)).replace(/\s*[▲▼△▽▴▾⏶⏷↑↓↕⇅]+/g, '').trim();

function isDataRow(row, columns) {
  if (row.parentNode.localName === 'tfoot' || isHeaderRow(row) || !isShown(row)) return false;
  if (row.childElementCount > 1 || partsOfRow(row).length > 1 || (row.firstElementChild && cellsFromAbove(row).length)) return true;
  const only = row.firstElementChild;
  return !!only && !(row.cells && (only.colSpan > 1 || columns > 1)) && !EMPTY_STATE.test(textOf(row));
}

// shapeOf tells elements of one kind from the others under the same parent.
const shapeOf = (el) => `${el.localName}.${classOf(el).trim().split(/\s+/)[0].replace(/\d+/g, '')}`;
const buildOf = (el) => distinct(childrenOf(el).map((child) => child.localName)).slice(0, 2).join();
const looksLikeItem = (el) => el.matches('article, [role=article], [role=listitem], [data-id], [data-key]') || (ITEM_MARKS.test(marksOf(el)) && !/\b(flex row|items (center|start|end)|(card|item) (body|header|footer|title|text|content))\b/.test(marksOf(el)));
const wrapsItem = (el) => looksLikeItem(el) || (el.childElementCount === 1 && looksLikeItem(el.firstElementChild));

function largestGroup(elements, keyOf) {
  const groups = new Map();
  for (const el of elements) (groups.get(keyOf(el)) || groups.set(keyOf(el), []).get(keyOf(el))).push(el);
  return [...groups.values()].reduce((a, b) => (b.length > a.length ? b : a), []);
}

// runIn finds the cards or links of one kind among an element's children.
function runIn(parent) {
  const children = childrenOf(parent).filter((el) => !el.matches('table, ul, ol, form, nav, p, br, hr, span, button, label, option, script, style, svg, img, h1, h2, h3, h4, h5, h6, fieldset, td, th, dt, dd') && !(el.localName === 'dl' && isIndex(el)));
  const marked = children.filter(wrapsItem);
  const kind = marked.length ? largestGroup(marked, (el) => el.localName) : largestGroup(children, (el) => shapeOf(el) + buildOf(el));
  if (!kind.length || NOT_RECORDS.test(marksOf(kind[0]).replace(/\bitem action\b/, '')) || kind.some((el) => el.querySelector('table, h1, main, textarea, input[type=password]'))) return [];
  const isFormRow = (el) => el.querySelector('label') && el.querySelector('input:not([type=checkbox], [type=hidden]), select');
  const items = kind.filter((el) => isShown(el) && styleOf(el).display !== 'inline' && el.textContent.trim() && !isFormRow(el));
  const announced = /\b(list|results|items|cards|grid|feed)\b|list\b/.test(`${marksOf(parent)} ${spaced(attr(parent, 'data-testid'))}`);
  if (items.length === 1 && (/\blist group\b(?! item)/.test(marksOf(items[0])) || parent.localName === 'li' || /\bitem\b/.test(marksOf(parent)))) return [];
  if (marked.length) return items.length > 1 || announced || marked.length === childrenOf(parent).length ? items : [];
  if (announced && items.length === children.length && (items.length > 1 || !items[0]?.querySelector('ul, ol, form'))) return items;
  const isCard = (el) => el.childElementCount > 1 && hasBorder(el) && !!el.querySelector('a[href], button');
  const isRich = (el) => el.matches('a[href]') || el.childElementCount > 1 || (el.childElementCount === 1 && isCard(el.firstElementChild));
  return items.length > 1 && items.length * 2 > children.length && items.every(isRich) && !/^div\.(row|col\b.*|container.*)$/.test(shapeOf(items[0])) ? items : [];
}

// listAt describes the records that an element holds directly, or is null.
const listAt = memo((el) => {
  if (isDataTable(el)) {
    const headers = headersOf(el);
    if (isHeaderOnly(el) && tableBeside(el, 'nextElementSibling') && !hasShownHead(tableBeside(el, 'nextElementSibling'))) return null;
    return { el, weight: headers.length ? 6 : 2, headers, ...sortOut(rowsOfTable(el).filter((row) => isDataRow(row, headers.length)), headers) };
  }
  const grid = gridAt(el);
  if (grid && !el.querySelector('table > tbody > tr:not([aria-hidden]) > td')) return grid; // a real table is no cell of a grid round it
  const declared = el.matches('ul, ol, [role=list], [role=feed]') || isIndex(el);
  const items = declared ? childrenOf(el).filter((item) => item.localName !== 'dd' && isShown(item) && (el.childElementCount > 20 ? item.textContent.trim() : textOf(item))) : runIn(el);
  const rows = items.length === 1 && EMPTY_STATE.test(textOf(items[0])) ? [] : items;
  if (!rows.length && !(declared && !el.firstElementChild) && !items.length) return null;
  return { el, weight: declared || wrapsItem(items[0]) ? 2 : 1, headers: [], ...sortOutItems(isRearranged(el, rows) ? inReadingOrder(rows) : rows) };
});

const isFurniture = (el) => (NOT_RECORDS.test(marksOf(el)) && !el.tHead) || el.matches('[role=listbox]:not(table), [role=toolbar]') || notices().some((notice) => holds(notice.el, el) || parentOf(notice.el) === el);

function prominence(list) {
  const box = boxOf(list.el);
  const height = list.headers.length ? Math.max(box.height, 200) : Math.max(box.height, list.rows.length ? 20 : 1);
  return list.weight * box.width * Math.min(height, 600);
}

// listsIn gives the lists of a scope, the main one first. Navigation and
// sidebars hold records only when they are the scope.
const listsIn = memo((scope) => {
  const isOfSection = [...sectionParts().values()].some((parts) => parts.indexOf(scope) > 0);
  if (isOfSection && (isTableRow(scope) || listAt(parentOf(scope))?.rows.includes(scope) && (scope.localName === 'li' || wrapsItem(scope)))) return [{ el: scope, weight: 6, headers: headersOfRow(scope) || [], rows: [scope] }];
  const areas = new Set([areaOf(scope), 'dialog']);
  const isContent = (list) => list && isPainted(list.el) && (list.el === scope || (areas.has(areaOf(list.el)) && (list.headers.length || !isFurniture(list.el))));
  const found = distinct([scope, ...blocksIn(scope), ...all('ul:empty, ol:empty', scope)]).map(listAt).filter(isContent);
  const grids = found.filter((list) => gridRows().has(list.rows[0]));
  const lists = found.filter((list) => !grids.some((grid) => grid !== list && holds(grid.el, list.el)));
  const owner = new Map(lists.flatMap((list) => (list.headers.length ? [] : list.rows.map((row) => [row, list]))));
  const scores = new Map(lists.map((list) => [list, prominence(list) * (list.el === scope ? 100 : 1)]));
  for (const list of lists) {
    // Of two nested lists, the one with more records is the list and the other its frame or its detail.
    const outer = owner.get(closest(list.el, (el) => owner.has(el)));
    if (!outer) continue;
    const isStrip = list.rows.length > 1 && !list.headers.length && list.rows.every((row) => onOneLine(row, list.rows[0]) && textOf(row).length < 40); // a card's own links
    const lesser = (outer.rows.length === 1 && !(isStrip && outer.weight > 1)) || (outer.weight < list.weight && outer.rows.length < list.rows.length) ? outer : list;
    scores.set(lesser, scores.get(lesser) / 20);
  }
  const inFront = (list) => (topModal() && list.rows.length && holds(topModal(), list.el) ? 1 : 0);
  lists.sort((a, b) => inFront(b) - inFront(a) || scores.get(b) - scores.get(a));
  if (scope !== top() || !lists.length || inFront(lists[0])) return lists;
  const [first] = lists;
  for (const list of lists) if (list.rows.length && scores.get(list) * 3 < scores.get(first)) outshone.set(list.el, location.pathname);
  return standsIn(first) ? [{ el: mainContent(), weight: 0, headers: [], rows: [] }, ...lists] : lists;
});

// The lists that have stood beside a far greater one, and on which path.
const outshone = new WeakMap();

// standsIn recognises a minor list that comes first only because the main one is empty or gone.
function standsIn(list) {
  if (list.headers.length || !list.rows.length) return false;
  if (outshone.get(list.el) === location.pathname) return true;
  const isBareLink = (row) => textOf(row).length < 30 && (row.matches('a[href]') || all('a[href], button', row).some((link) => textOf(link) === textOf(row)));
  return list.rows.length < 20 && list.rows.every(isBareLink) && linesOf(mainContent()).some((line) => line.length < 80 && EMPTY_STATE.test(line));
}

// cellText falls back on what a cell holds in place of text: an icon's name or a field's value.
const cellText = memo((cell) => {
  const picture = () => all('img[alt], [role=img], [title], svg[aria-label]', cell).filter(isShown).map(nameOf).join(' ');
  const values = () => all('select, input:not([type=hidden], [type=checkbox], [type=radio], [type=password])', cell).filter(isShown).flatMap(valuesOf).join(' ');
  return textOf(cell) || values() || picture();
});

// cellsByColumn gives a row's cells at the index of their headers.
const cellsByColumn = (row) => slotsInSight(row).map((cell, at, slots) => (cell === slots[at - 1] ? null : cell));

const columnNames = (header) => [columnName(header), ...spellingsOf(header), contentName(header), ...groupedNames(header)];
const groupedNames = (header) => (groupHeaders().has(header) ? [[...groupHeaders().get(header), header].map(columnName).join(' ')] : []);

function columnIndex(headers, name, forgiving) {
  const ranks = headers.map((header) => nameRank(columnNames(header), { name }));
  const best = Math.min(...ranks);
  return best < (forgiving ? NO_MATCH : OTHER_CASE) ? ranks.indexOf(best) : -1;
}

// textsOf gives the separate texts of a record: its cells, or else its pieces of text.
const textsOf = memo((row) => {
  if (isTableRow(row)) return cellsByColumn(row).map((cell) => (cell ? cellText(cell) : ''));
  const pieces = (el) => {
    const hasOwnText = nodesOf(el).some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    return hasOwnText ? linesOf(el) : childrenOf(el).flatMap(pieces);
  };
  return partsOfRow(row).flatMap(pieces);
});

// openerOf gives what to click to open a record: the record itself if it takes clicks, or else its link.
function openerOf(row, name) {
  if (roleOf(row) || isClickable(row)) return row;
  const links = all('a[href]', row).filter(isShown);
  return links.find((link) => spellingsOf(link).includes(name)) || links.find((link) => textOf(link) && !looksLikeButton(link) && !/^(delete|remove)\b/i.test(textOf(link))) || row;
}

// headersOfRow gives the headers above a table's row.
const headersOfRow = (row) => gridRows().get(row)?.headers || (isTableRow(row) && closest(row, TABLES) ? headersOf(closest(row, (el) => el.matches(TABLES) && !el.matches(LAYOUT)) || closest(row, TABLES)) : null);

// sorterOf gives what to press to sort by a column: the control that bears its name or says that it sorts, or else the header.
function sorterOf(header) {
  const controls = declaredIn(header).filter((el) => !isField(el) && isShown(el));
  const sorts = (el) => /\b(sort|order)/i.test([nameOf(el), ...hintsOf(el), marksOf(el)].join(' '));
  return controls.find((el) => hasWords(columnName(header), textOf(el) && columnName(el))) || controls.find(sorts) || header;
}

// hasPieces reports whether each of the words is the whole of a different cell or piece of a record.
function hasPieces(row, pieces) {
  const parts = isTableRow(row) ? [...cellsFromAbove(row), ...cellsOf(row)].map((cell) => [tidy(cellText(cell)), ...spellingsOf(cell)]) : textsOf(row).map((text) => [tidy(text)]);
  const isCardPiece = (piece) => !isTableRow(row) && pieces.indexOf(piece) === pieces.lastIndexOf(piece) && hasExactly(row, piece);
  return pieces.every((piece) => {
    const at = parts.findIndex((texts) => texts.includes(piece));
    return at >= 0 ? parts.splice(at, 1) : isCardPiece(piece);
  });
}

// hasExactly reports whether one of a record's cells or elements says just these words.
function hasExactly(row, words) {
  if (textsOf(row).some((text) => tidy(text) === words)) return true;
  const isOwnText = (node) => node.nodeType === Node.TEXT_NODE && tidy(node.data) === words;
  return showing(row, words).some((el) => spellingsOf(el).includes(words) || nodesOf(el).some(isOwnText));
}
