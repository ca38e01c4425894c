// The rows in a table's body that are no records: totals, group headers, details, filters and the like.

const SUMS = '(grand |sub[- ]?|page |running )?totals?|sum|average|avg\\.?|mean';
const TOTAL_LABEL = new RegExp(`^(${SUMS})\\s*(\\(.*\\))?\\s*:?$`, 'i');
const TOTAL_PHRASE = new RegExp(`^(${SUMS})[\\s:]|\\s(sub-?)?total:?$`, 'i');
const FIGURE = /^[^\p{L}\d]*(\p{Lu}{1,3}\W*)?\d[^\p{L}]*(\p{L}+\W*\d*\W*){0,2}$|^[^\p{L}\d]*$/u;
const ROW_OFFER = /^\W*((add|create|insert)( (a|an|another|new))*( \w+){0,2}|new (row|line|item|entry|record)|(load|show|view|see) (\d+ )?(more|all|older)( \w+)?)\W*$/i;
const TOTAL_MARKS = /\b((sub|grand)?totals?|summary row|row footer)\b/;
const GROUP_MARKS = /\b(group (header|heading|row)|(section|category) (header|heading)|dtrg (start|end)|(detail|details|expansion) row)\b/;

const filledCells = memo((row) => cellsOf(row).filter((cell) => isShown(cell) && cellText(cell)));
const labelOfRow = (row) => (filledCells(row).length ? tidy(cellText(filledCells(row)[0])) : '');
const figureIn = (cell) => Number(((cell && cellText(cell)) || '').replace(/[^\d-]/g, ''));
const isBoldCell = (cell) => [cell, ...all('*', cell)].some((el) => Number(styleOf(el).fontWeight) >= 600 && textOf(el) === textOf(cell));
const spansColumns = (row) => cellsOf(row).some((cell) => columnsSpanned(cell) > 1);

// addsUp reports whether a figure of the row is the sum of at least two that stand right above it.
function addsUp(row, rows) {
  const above = rows.slice(0, rows.indexOf(row)).reverse();
  return cellsByColumn(row).some((cell, x) => {
    let sum = 0;
    return figureIn(cell) && above.some((other, y) => (sum += figureIn(cellsByColumn(other)[x]) || 0) === figureIn(cell) && y > 0);
  });
}

// isTotalRow needs more than the word, which may also be a record's name or a rating.
function isTotalRow(row, rows) {
  const label = labelOfRow(row);
  if (!TOTAL_LABEL.test(label) && !TOTAL_PHRASE.test(label)) return !label.match(/\p{L}/u) && TOTAL_MARKS.test(marksOf(row));
  const [first, ...rest] = filledCells(row);
  const usual = rows.find((other) => filledCells(other).length > 1 && !TOTAL_LABEL.test(labelOfRow(other)) && !TOTAL_PHRASE.test(labelOfRow(other)));
  if (TOTAL_MARKS.test(marksOf(row)) || /^(grand |sub[- ]?)total/i.test(label)) return true;
  const isBold = isBoldCell(first) && !(usual && isBoldCell(filledCells(usual)[0]));
  const isIndented = !!usual && (cellsByColumn(row).indexOf(first) > cellsByColumn(usual).indexOf(filledCells(usual)[0]) || (spansColumns(row) && !spansColumns(usual)));
  if (!rest.every((cell) => FIGURE.test(cellText(cell)) || TOTAL_LABEL.test(cellText(cell))) || first.querySelector('a[href]')) return false;
  if (!TOTAL_LABEL.test(label)) {
    const isName = /^\S+ \p{Lu}/u.test(label) && !/total:?$|:$/i.test(label);
    return isName ? isIndented || (isBold && addsUp(row, rows)) : isBold || isIndented || addsUp(row, rows);
  }
  const endsTable = rows.slice(rows.indexOf(row)).every((other) => TOTAL_LABEL.test(labelOfRow(other)));
  return /^total/i.test(label) || isBold || isIndented || endsTable || addsUp(row, rows);
}

// isBanner recognises a group's header or a record's detail: it is marked as one, or one cell of it lies across the table.
function isBanner(row, columns) {
  if (GROUP_MARKS.test(marksOf(row)) && !/\blist group\b/.test(marksOf(row))) return true;
  if (cellsFromAbove(row).length) return false;
  const [cell, ...rest] = filledCells(row);
  if (!cell || columns < 2) return false;
  if (cell.matches('[scope=colgroup]') || (!rest.length && cell.matches('[scope=rowgroup]') && rowsSpanned(cell) === 1)) return true;
  return !rest.length && columnsSpanned(cell) > 1 && columnsSpanned(cell) >= columns - 2;
}

function repeatsHeader(row, headers) {
  const names = headers.map(columnName);
  return names.filter(Boolean).length > 1 && labelOfRow(row) === names.find(Boolean) && cellsByColumn(row).every((cell, x) => !cell || columnName(cell) === (names[x] || ''));
}

const TOOL_LABEL = /^(sort|filter|search)\b/i;

// isLabelledTools recognises a row at the head of a list that says what its controls are for, and has no other words.
function isLabelledTools(row, rows) {
  const [label, ...rest] = cellsOf(row).filter(isShown);
  const isTool = (cell) => !!cell.querySelector(`a, button, ${FIELD_TAGS}`) && (!textOf(cell) || fieldsIn(cell).length > 0);
  const leads = (one) => TOOL_LABEL.test(labelOfRow(one));
  return rows.slice(0, rows.indexOf(row) + 1).every(leads) && !!label && !label.querySelector('a[href]') && rest.filter(isTool).length > 1 && rest.every((cell) => isTool(cell) || !cellText(cell));
}

// isToolRow recognises a row that only offers to filter the list, to add to it or to load more of it.
function isToolRow(row, rows) {
  const entries = (one) => recordParts(one).flatMap((part) => all('select, textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button])', part));
  const fields = entries(row);
  if (rows.indexOf(row) < 2 && isLabelledTools(row, rows)) return true;
  if (!fields.length && filledCells(row).length !== 1) return false;
  const controls = recordParts(row).flatMap((part) => all('button, a, [role=button], [type=submit]', part));
  const offers = controls.some((el) => ROW_OFFER.test(nameOf(el)));
  // A task may be called "Add tests".
  const mayBeTitle = () => !/\b(row|line|item|entry|record|more|another|new)\b/i.test(labelOfRow(row)) && (controls.some((el) => attr(el, 'href').length > 1) || !rows.some((other) => filledCells(other).length > 1));
  if (!fields.length) return ROW_OFFER.test(labelOfRow(row)) && (offers || isClickable(row) || isClickable(filledCells(row)[0])) && !mayBeTitle();
  const isOnlyForm = rows.length > 1 && row === rows.at(-1) && rows.every((other) => other === row || !entries(other).length);
  if (isOnlyForm && controls.some((el) => el.type === 'submit' && /^(add|create)$/i.test(nameOf(el)))) return true;
  if (!filledCells(row).every((cell) => [...fields, ...controls].some((el) => holds(cell, el) && (fields.includes(el) || (textOf(el) === textOf(cell) && !el.matches('a[href]')))))) return false;
  const filters = /\b(filters?|search)\b/.test(marksOf(row)) || fields.every((el) => el.localName === 'select' || el.type === 'search' || /\b(filter|search)/i.test(`${nameOf(el)} ${attr(el, 'placeholder')}`)) && fields.some((el) => el.localName !== 'select');
  const isBlank = fields.every((el) => (el.localName === 'select' ? el.selectedIndex < 1 : !el.value));
  const standsAlone = rows.length > 1 && (row === rows[0] || row === rows.at(-1)) && rows.every((other) => other === row || !entries(other).length);
  return (filters && row === rows[0]) || (offers && (isBlank || standsAlone)) || (isBlank && standsAlone);
}

const ASIDE_WORDS = /sort|filter|total|sum|average|avg|mean|add|create|insert|new|(load|show|view|see) (\d+ )?(more|all|older)/;
const ASIDE_PARTS = `[colspan], [rowspan], [aria-colspan], [aria-colindex], [scope$=group], select, textarea, input:not([type=hidden], [type=checkbox], [type=radio])`;

// mayBeAside rules out a plain record by its markup alone, since what shows of each cell is slow to learn in a long table.
function mayBeAside(row, firstHeader) {
  if (!row.cells || shadowHosts().length) return true;
  const [text, marks] = [sourceText(row), marksOf(row)];
  return ASIDE_WORDS.test(text) || (!!firstHeader && text.includes(firstHeader)) || TOTAL_MARKS.test(marks) || GROUP_MARKS.test(marks) || !!row.querySelector(ASIDE_PARTS);
}

// sortOut parts a table's rows into its records, and the asides that can only be reached by name.
function sortOut(shown, headers) {
  const [firstHeader] = tokensOf(headers.map(columnName).find(Boolean) || '');
  const odd = new Set(shown.filter((row) => mayBeAside(row, firstHeader)));
  const rows = inSeenOrder(shown.filter((row) => !odd.has(row) || !repeatsHeader(row, headers)));
  const body = rows.filter((row) => !odd.has(row) || !isToolRow(row, rows));
  const asides = new Set(body.filter((row) => odd.has(row) && (isBanner(row, headers.length) || isTotalRow(row, body))));
  return { rows: body.filter((row) => !asides.has(row)), asides: [...asides] };
}

const SUBHEADER_MARKS = /\b(sub ?header|divider|separator|list (group )?(item )?(header|title)|group (header|heading|title))\b/;

// sortOutItems parts a list's items into its records and its subheaders, and drops an offer to add one at either end.
function sortOutItems(items) {
  const isHeading = (item) => item.matches(HEADINGS) || (item.childElementCount === 1 && item.firstElementChild.matches(HEADINGS) && !item.querySelector('a') && textOf(item) === textOf(item.firstElementChild));
  const headed = items.length <= 500 && !items.every(isHeading);
  const asides = items.filter((item) => SUBHEADER_MARKS.test(marksOf(item).replace(/\bitem divider\b/, '')) && !item.querySelector('a, button') || (headed && isHeading(item)));
  const onlyControl = (item) => [item, ...declaredIn(item)].find((el) => roleOf(el) && textOf(el) === textOf(item));
  const isOffer = (item) => ROW_OFFER.test(textOf(item)) && !!onlyControl(item) && (!items.every(onlyControl) || /^\+/.test(textOf(item)));
  const offers = items.length > 1 ? [items[0], items.at(-1)].filter(isOffer) : [];
  return asides.length === items.length ? { rows: items } : { rows: items.filter((item) => !asides.includes(item) && !offers.includes(item)), asides };
}
