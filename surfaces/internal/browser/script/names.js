// Accessible names, and the further names that a person might use.

const TOOLTIPS = ['title', 'data-bs-original-title', 'data-original-title', 'data-bs-title', 'data-tooltip', 'data-tooltip-content', 'data-tippy-content', 'data-tip', 'data-content', 'data-title', 'mattooltip', 'uk-tooltip'];

const tooltipOf = (el) => squeeze(TOOLTIPS.map((name) => attr(el, name)).find(Boolean) || '');
const withoutRemark = (name) => name.replace(/(?<=\p{L}{2}) \((?=[^()]*\p{L} \p{L})[^()]+\)$/u, '');
const withoutMark = (name) => name.replace(/(\s*([:*∗✱]|\((required|optional)\)))+$/i, '').replace(/^\*\s*/, '');

// The labels property searches the whole document on each use.
const labelIndex = memo(() => {
  const index = new Map();
  for (const label of all('label')) {
    const control = label.htmlFor ? referenced(label, 'for')[0] : label.control;
    if (control) index.set(control, [...(index.get(control) || []), label]);
  }
  return index;
});

const labelsOf = (el) => labelIndex().get(el) || [];

const isBadge = (el) => /^\(?\d[\d,.]*[+k]?\)?$/.test(el.textContent.trim());

const visibilityOf = memo((el) => styleOf(el).visibility);
const isLeftOutOfName = memo((el) => attr(el, 'aria-hidden') === 'true' || styleOf(el).display === 'none' || el.matches(MENUS));

// contentName reads a name from content. Unlike visible text it takes in alt
// text and text for screen readers, and works on a closed menu.
function contentName(root, { cased = false, skip = () => false } = {}) {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return cased ? asCased(node.data, styleOf(parentOf(node)).textTransform) : node.data;
    if (node.nodeType !== Node.ELEMENT_NODE) return '';
    if (node !== root) {
      if (NO_TEXT.has(node.localName) || LIGATURE_ICON.test(classOf(node)) || skip(node)) return '';
      if (isLeftOutOfName(node) || visibilityOf(node) !== visibilityOf(root)) return '';
      if (attr(node, 'aria-label') && !isField(node)) return ` ${attr(node, 'aria-label')} `;
    }
    if (node.localName === 'img') return ` ${attr(node, 'alt')} `;
    if (node.localName === 'svg') return ` ${node.querySelector('title')?.textContent || ''} `;
    const gap = node === root ? '' : gapAround(node);
    return gap + nodesOf(node).map(read).join('') + gap;
  };
  return squeeze(read(root));
}

const labelText = (label, cased) => contentName(label, { cased, skip: isField });
// A label may also hold a link, a hint or a mark, which a person leaves out of the field's name.
const isAside = (el) => el.matches('a[href], button, small, abbr, sup') || /\b(required|optional|hint|help|info|description)\b/.test(marksOf(el));
const fieldsIn = (el) => declaredIn(el).filter((inner) => isField(inner) && !isPartOfField(inner) && (isPresent(inner) || !isShown(el)));

const isToolbar = (el) => el.matches('[role=toolbar]') || (/\btoolbar\b/.test(marksOf(el)) && !!el.nextElementSibling && [el.nextElementSibling, ...all('*', el.nextElementSibling).slice(0, 5)].some(isEditor));
const hasBorder = (el) => parseFloat(styleOf(el).borderBottomWidth) > 0;

// widgetOf gives the box that a person takes for the field: a code editor, or the frame drawn round a custom select's input.
function widgetOf(field) {
  const framed = field.matches('input[role=combobox]') && lineage(field, 7).find(hasBorder);
  const isOwn = framed && !framed.querySelector('label') && boxOf(framed).height < 120 && fieldsIn(framed).length <= 1 && !framed.matches('td, th, tr, li, form, fieldset');
  return closest(field, ANY_CODE_EDITOR) || (isOwn ? framed : field);
}

// adjacentLabel finds the text that stands beside a field without being tied to it.
function adjacentLabel(field) {
  const sides = /checkbox|radio/.test(roleOf(field)) ? ['nextSibling', 'previousSibling'] : ['previousSibling'];
  const widget = widgetOf(field);
  // A wrapper that holds nothing else does not put the label further away.
  for (let el = widget, depth = 0; el && el !== top() && depth < 6; el = parentOf(el), depth += el?.childElementCount > 1 ? 1 : 0.25) {
    if (el !== widget && (el.matches('form, tr, li, fieldset') || fieldsIn(el).filter((one) => !closest(one, isToolbar)).length > 1)) break;
    if (el.matches('th, td') && closest(el, 'table')?.querySelector('thead')) break;
    const text = sides.map((side) => textBeside(el, side)).find(Boolean);
    if (text) return text;
    const floating = el.nextElementSibling;
    if (floating?.localName === 'label' && !floating.control && !floating.nextElementSibling?.matches(FIELD_TAGS)) return labelText(floating);
  }
  return '';
}

const isHelpIcon = (el) => el.matches('a, button') && !/\p{L}/u.test(el.textContent);

// drawnLabel finds the nearest text before a field that is drawn to its left or just above it, however the two are wrapped.
function drawnLabel(field) {
  if (/checkbox|radio/.test(roleOf(field)) || !isShown(field) || headersOfRow(closest(field, 'tr') || field)?.length) return '';
  const box = boxOf(field);
  const earlier = document.createTreeWalker(field.getRootNode());
  earlier.currentNode = field;
  for (let looked = 0, node; looked < 60 && (node = earlier.previousNode()); looked++) {
    if (node.localName && isField(node) && isShown(node)) break;
    if (node.nodeType !== Node.TEXT_NODE || !/\p{L}/u.test(node.data) || !isTextShown(node) || NO_TEXT.has(parentOf(node).localName)) continue;
    if (closest(parentOf(node), `${DECLARED_CONTROLS}, ${HEADINGS}, legend, label[for]`) || node.data.trim().length > 60) break;
    if (ERROR_MARKS.test(marksOf(parentOf(node))) && /[.!]\s*$/.test(node.data)) continue;
    textRange.selectNodeContents(node);
    const words = textRange.getBoundingClientRect();
    const isLeft = words.top < box.bottom && words.bottom > box.top && words.right <= box.left + 2;
    const isAbove = Math.abs(words.left - box.left) < 20 && words.bottom <= box.top + 2 && box.top - words.bottom < 20;
    return isLeft || isAbove ? squeeze(node.data) : '';
  }
  return '';
}

function textBeside(el, side) {
  for (let node = el[side]; node; node = node[side]) {
    let text = '';
    if (node.nodeType === Node.TEXT_NODE) text = squeeze(node.data);
    if (node.nodeType === Node.ELEMENT_NODE && !NO_TEXT.has(node.localName) && styleOf(node).display !== 'none' && !node.matches(LIVE) && !/live region/.test(marksOf(node)) && !(isToolbar(node) && el.querySelector(EDITABLE))) {
      if (roleOf(node) || node.control || node.matches('h1, h2, h3, legend') || !all(DECLARED_CONTROLS, node).every(isHelpIcon)) return '';
      if (!/\b(placeholder|value|error|errorlist)\b/.test(marksOf(node))) text = contentName(node, { skip: (part) => isField(part) || isHelpIcon(part) });
    }
    if (/\p{L}/u.test(text)) return text.length <= 60 ? text : '';
  }
  return '';
}

// frontedBy gives the hidden, labelled field for which a widget's own input takes the keys, or null.
const frontedBy = memo((el) => {
  if (!el.matches('input:is([type=text], [type=search], :not([type])):not([name])') || labelsOf(el).length) return null;
  const isHiddenText = (one) => !!one?.matches('textarea, input:is([type=text], [type=email])') && labelsOf(one).length > 0 && !isShown(one);
  return lineage(el, 4).flatMap((up) => (all(FIELD_TAGS, up).length > 1 ? [] : [up.previousElementSibling, up.nextElementSibling])).find(isHiddenText) || null;
});

// rowHeaderOf gives the heading cell of a form's line, for the field that the line ends in.
function rowHeaderOf(field) {
  const row = closest(field, 'tr');
  const [head, last] = [row?.cells[0], row?.cells[row.cells.length - 1]];
  if (!head || head === last || !holds(last, field) || fieldsIn(last).length !== 1) return '';
  // Under column headers, each line is a record, unless that column holds its value.
  const headers = headersOf(closest(row, 'table'));
  const isOwn = headers.length ? /^value$/i.test(textOf(headers.at(-1)) || '') && !fieldsIn(head).length : head.localName === 'th';
  return isOwn ? labelText(head) : '';
}

// promptOf gives the first option of a select, if that only asks for a choice.
const promptOf = (el) => (el.localName === 'select' && /^\W*(choose|select|pick) \w/i.test(el.options[0]?.label || '') ? squeeze(el.options[0].label) : '');

function fieldNames(el) {
  const host = el.getRootNode().host;
  const parts = el.matches(FIELD_TAGS) ? [] : all('input, select', el);
  const replaced = [closest(el, isEditor) || editedBody(el) ? replacedBy(el) : frontedBy(el)].filter(Boolean);
  const labels = [el, ...parts, ...replaced].flatMap(labelsOf);
  const tied = [labels.map((label) => labelText(label)).join(' '), ...labels.map((label) => labelText(label, true))];
  tied.push(...labels.map((label) => contentName(label, { skip: (part) => isField(part) || isAside(part) })));
  tied.push(...tied.map(withoutRemark));
  if (host) tied.push(attr(host, 'label'), attr(host, 'aria-label'));
  if (!el.matches(FIELD_TAGS) && /checkbox|radio/.test(roleOf(el))) tied.push(contentName(el));
  // A menu-like dropdown shows its own caption, where a select shows its choice.
  if (!el.matches(FIELD_TAGS) && el.matches('.dropdown:not(.selection)')) tied.push(contentName(el));
  const beside = tied.some(Boolean) ? '' : adjacentLabel(el) || rowHeaderOf(el);
  const placeholder = attr(el, 'placeholder') || attr(el, 'aria-placeholder') || attr(el, 'data-placeholder') || promptOf(el);
  // Loose text beside a field is a weaker name than its placeholder; a label element is a stronger one.
  const isLabel = beside && all('label, th, dt').some((label) => label.textContent.includes(withoutMark(beside)));
  const names = [...tied, ...(isLabel ? [beside, placeholder] : [placeholder, beside]), tooltipOf(el)];
  if (el.localName === 'select' && isPresent(el)) names.push(...all('input', faceOf(el)).map((input) => attr(input, 'placeholder')));
  if (roleOf(el) === 'dropdown' && !el.matches(FIELD_TAGS)) names.push(contentName(el));
  const own = names.some(Boolean) || el.type === 'checkbox' ? names : [...groupNames(el), drawnLabel(el)];
  const isSheet = el.localName === 'textarea' && el.offsetHeight >= 200;
  return closest(el, isEditor) || editedBody(el) || isSheet ? [...own, 'Editor'] : own;
}

// groupNames names a field after the box in which it is the only one of its kind,
// and after a label there that is tied to nothing, as when a script has replaced the field.
function groupNames(field) {
  const names = [];
  for (let el = parentOf(field), depth = 0; el && depth < 5 && !el.matches('form, body, tr'); el = parentOf(el), depth++) {
    const kin = all(field.localName, el).filter(isPresent);
    if (kin[0] !== field) break;
    const [first] = childrenOf(el);
    if (kin.length === 1 && depth < 2 && (first.matches(TITLES) || /\btitle\b/.test(marksOf(first)))) names.push(contentName(first));
    if ((first.localName === 'label' && !first.control) || (first.localName === 'legend' && field.localName === 'textarea')) names.push(labelText(first));
  }
  return names;
}

function ownNames(el) {
  if (el.matches(INPUT_BUTTON)) {
    const value = el.value || { submit: 'Submit', reset: 'Reset' }[el.type] || '';
    return [value, asCased(value, styleOf(el).textTransform), tooltipOf(el)];
  }
  if (el.matches('img, area, input[type=image]')) return [attr(el, 'alt'), tooltipOf(el)];
  if (isField(el)) return fieldNames(el);
  const content = contentName(el);
  // A logo's alt text often repeats the words beside it.
  const names = [content.replace(/^(.{3,}) \1$/, '$1'), content, contentName(el, { cased: true })];
  if (el.firstElementChild) names.push(uncountedName(el), textOf(el), textOf(el).replace(/ \(?\d+\)?$/, (count) => (all('*', el).some(isBadge) ? '' : count)));
  // An icon drawn with a character is no part of the name.
  names.push(content.replace(/^[^\p{L}\p{N}]+\s|\s[^\p{L}\p{N}]+$/gu, ''), tooltipOf(el), ...labelsOf(el).map((label) => labelText(label)));
  names.push(...names.map((name) => name.replace(/\s*\[\w\]$/, ''))); // an access key
  if (!content) names.push(...all('*', el).map(tooltipOf), parentOf(el)?.childElementCount === 1 ? tooltipOf(parentOf(el)) : '');
  return names;
}

// uncountedName leaves out a counter, as in "Inbox 12".
const uncountedName = memo((el) => contentName(el, { skip: isBadge }));

function ariaNames(el) {
  // These editors label their input with where the cursor is, or with help for screen readers.
  if (el.matches('.ace_text-input, .monaco-editor :is(textarea, [role=textbox])')) return [];
  const labels = referenced(el, 'aria-labelledby');
  const others = labels.filter((label) => !holds(el, label));
  const named = (isField(el) && others.length ? others : labels).map((label) => attr(label, 'aria-label') || labelText(label));
  return [named.join(' '), attr(el, 'aria-label')];
}

// namesOf gives a control's accessible name, then the other names it answers to.
const namesOf = memo((el) => distinct([...ariaNames(el), ...ownNames(el)].map(squeeze).filter(Boolean)));
const nameOf = (el) => namesOf(el)[0] || '';

// A heading may end in a link of its own, such as "[edit]" or "¶".
const unlinkedName = (heading) => contentName(heading).replace(/\s*(\[[^[\]]{1,30}\]|[¶#§])$/, (end) => (all('a, button', heading).some((link) => end.includes(link.textContent.trim())) ? '' : end));
const headingNames = (heading) => distinct([contentName(heading), contentName(heading, { cased: true }), uncountedName(heading), unlinkedName(heading), contentName(heading).replace(/(?<=\p{L}{2}\S* \S.*) #\d+$/u, '')]);

const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const TITLES = `legend, caption, summary, ${HEADINGS}, .modal-title, .card-title, .card-header, .panel-heading, .header, .title`;

// titlesOf gives the names of something that holds other things: its label or its heading.
const titlesOf = memo((el) => {
  const names = [...ariaNames(el), attr(el, 'title')];
  const title = all(TITLES, el).find(isShown);
  const isOwn = title && (!el.matches(`ul, ol, table, ${MENUS}`) || title.localName === 'caption');
  for (const heading of [isOwn ? title : headingBefore(el)].filter(Boolean)) names.push(...headingNames(heading));
  if (el.matches('iframe, frame, form')) names.push(attr(el, 'name'), attr(el, 'id'));
  return distinct(names.map(squeeze).filter(Boolean));
});

function headingBefore(el) {
  for (let depth = 0; el && el !== top() && depth < 4; el = parentOf(el), depth++) {
    for (let before = el.previousElementSibling; before; before = before.previousElementSibling) {
      if (before.matches('table, ul, ol') || before.querySelector('table')) return null;
      const heading = before.matches(TITLES) ? before : all(HEADINGS, before).pop();
      // A heading with entries of its own under it, or one of several peers, heads nothing after its box.
      const hasEntries = () => all('li', before).some((entry) => isUnder(entry, heading) && isShown(entry) && !entry.querySelector('a, button'));
      const hasPeers = () => all(heading.localName, before).filter(isShown).length > 1;
      if (heading && heading !== before && isShown(heading) && (hasEntries() || hasPeers())) return null;
      if (heading && isShown(heading)) return heading;
    }
  }
  return null;
}

const EXACT = 0;
const OTHER_NAME = 1;
const OTHER_CASE = 2;
const NO_MATCH = 3;

// nameRank says how well any of the names fits a target's.
function nameRank(names, { name, partial }) {
  const fits = (have, want) => (partial ? have.includes(want) : have === want);
  const have = names.map(tidied);
  if (have.length && fits(have[0], name)) return EXACT;
  const want = withoutMark(name) || name;
  if (have.some((one) => fits(withoutMark(one) || one, want))) return OTHER_NAME;
  return have.some((one) => fits(withoutMark(one).toLowerCase(), want.toLowerCase())) ? OTHER_CASE : NO_MATCH;
}

const tidied = memo(tidy);

// mayBeNamed rules out a plain link or button without computing its name.
const isPlain = memo((el) => !el.firstElementChild && !shadowOf(el) && !el.matches(`${FIELD_TAGS}, img, [role], [id], [aria-label], [aria-labelledby], [contenteditable]`) && !tooltipOf(el) && !!sourceText(el).trim());
const mayBeNamed = (el, name) => !isPlain(el) || tokensOf(withoutMark(name)).every((token) => sourceText(el).includes(token));
