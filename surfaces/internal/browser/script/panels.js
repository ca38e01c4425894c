// Cards and panels, known by a title that may be any text.

const isUnder = (el, label) => boxOf(el).top >= boxOf(label).bottom - 4;

// labelsSaying gives the elements that say just these words, outside tables and menus.
function labelsSaying(scope, name, anyCase) {
  const words = withoutMark(name);
  const isJust = (el) => nameRank(spellingsOf(el), { name: words }) < (anyCase ? NO_MATCH : OTHER_CASE);
  return showing(scope, words, anyCase).filter((el) => isJust(el) && !closest(el, `thead, [role=columnheader], [role=tab], [role=option], ${MENUS}`));
}

// panelOf gives the box that a title stands at the head of, past the strip that the title shares with its buttons.
function panelOf(title) {
  const hasBody = (el) => childrenOf(el).some((child) => !holds(child, title) && isShown(child) && isUnder(child, title) && (boxOf(child).height > 20 || !!textOf(child)));
  const panel = closest(parentOf(title), (el) => el === top() || hasBody(el));
  if (!panel || panel === top()) return null;
  const strip = closest(title, (el) => parentOf(el) === panel);
  const above = childrenOf(panel).filter((child) => child !== strip && textOf(child) && isUnder(title, child));
  return above.length ? null : panel;
}

// panelsTitled leaves out the first entry of a list or a menu, which is no title.
function panelsTitled(scope, name, manner) {
  const isEntry = (label, panel) => panel.matches(`ul, ol, tbody, table, ${NAVIGATION}`) || closest(label, (el) => el === panel || el.matches('li, tr, button:not([aria-expanded])')) !== panel;
  return labelsSaying(scope, name, manner.acting).flatMap((label) => {
    const panel = panelOf(label);
    return panel && holds(scope, panel) && !isEntry(label, panel) ? [panel] : [];
  });
}

// valueByLabel gives the {el, text} that a plain label names: what follows it, or the figure above it in a card of the two.
function valueByLabel(label) {
  const whole = closest(label, (el) => textOf(parentOf(el) || el) !== textOf(label)) || label;
  const card = parentOf(whole);
  const takesInput = (el) => !!el && (isField(el) || fieldsIn(el).some(isPresent)) && onOneLine(el, whole);
  if (!card || takesInput(whole) || takesInput(whole.nextElementSibling)) return null;
  const parts = childrenOf(card).filter(textOf);
  if (parts.length === 2 && parts[1] === whole && /\d/.test(textOf(parts[0])) && textOf(parts[0]).length < 30) return { el: parts[0], text: textOf(parts[0]) };
  const next = valueAfter(whole);
  const isTool = (el) => el !== card && (!!roleOf(el) || declaredIn(el).map(textOf).join(' ').trim() === textOf(el));
  if (next?.text && !isTool(next.el)) return next;
  const panel = panelOf(label);
  const body = panel && childrenOf(panel).find((child) => isUnder(child, label) && textOf(child));
  if (body && !fieldsIn(body).some(isPresent) && textOf(body).length <= 200 && !isField(body) && !isTool(body)) return { el: body, text: textOf(body) };
  return closest(label, DECLARED_CONTROLS) || whole.localName === 'li' ? null : next;
}
