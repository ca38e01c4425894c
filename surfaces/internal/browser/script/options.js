// Choosing from native and custom selects.

const POPUPS = `[role=listbox], ${MENUS}, .options, .select-items, .select-options, .chosen-results, .multiselect__content`;
const POPUP_MARKS = /\b(options|suggestions|autocomplete|typeahead|dropdown|results|menu|popover|popup|listbox)\b/;

const optionsIn = (scope) => distinct([...all('option, [role=option]', scope), ...all(POPUPS, scope).flatMap(itemsOf)]);

function itemsOf(popup) {
  const declared = all('[role=option], [role^=menuitem]', popup);
  if (declared.length) return declared;
  const items = innermost(all('li, .item, .option, .dropdown-item, [data-value]', popup));
  return items.length ? items : childrenOf(popup);
}

function matchOptions(options, label, namesFor) {
  const { elements } = best(options, (option) => nameRank(namesFor(option), { name: tidy(label) }), { acting: true, hidden: true });
  if (elements.length > 1 && new Set(elements.map((option) => option.value ?? option)).size > 1) throw new Unclear(`${elements.length} options are named "${label}"`);
  return elements[0];
}

const listed = (names, label) => distinct(nearest(names.filter(Boolean), label, String)).slice(0, 8).map((name) => `"${shorten(name, 60)}"`).join(', ');

// chooseNative picks an option of a select element. In a multiple select it adds to the choice.
function chooseNative(select, label) {
  const offers = (one) => (one.value && !/^(\W*$|\W*(loading|select|choose|please|pick|no)\b)/i.test(optionLabel(one))) || tidy(optionLabel(one)) === tidy(label);
  if (faceOf(select) === select && ![...select.options].some(offers)) return { wait: 'shows no options' };
  if (isDisabled(select)) return { wait: 'is disabled' };
  if (topModal() && !holds(topModal(), select)) return { wait: 'is covered by a dialog' };
  const options = [...select.options];
  const option = matchOptions(options, label, (one) => [optionLabel(one)]) || options.find((one) => one.value === label);
  if (!option && faceOf(select) !== select) return { how: 'custom' };
  if (!option) return { wait: `has no option "${label}"; it offers ${listed(options.map(optionLabel), label) || 'nothing'}` };
  if (option.matches(':disabled')) return { wait: `has the option "${label}" disabled` };
  faceOf(select)?.scrollIntoViewIfNeeded();
  select.focus();
  option.selected = true;
  announceChange(select);
  return { how: 'done' };
}

// pairOf recognises a dual list box: the available, the chosen, and a control that moves options across.
function pairOf(select) {
  const lists = (el) => all('select[multiple]', el).filter(isShown);
  const box = select.multiple && closest(select, (el) => lists(el).length > 1);
  if (!box || lists(box).length !== 2 || box.matches('form, body')) return null;
  const words = (el) => [nameOf(el), ...hintsOf(el), marksOf(el)].join(' ');
  const moves = (el) => /\b(add|choose|select|move|right)\b|[>›→]/i.test(words(el)) && !/\b(all|remove|left|another|new)\b|>>/i.test(words(el));
  const mover = declaredIn(box).find((el) => !isField(el) && isShown(el) && moves(el));
  const [available, chosen] = lists(box);
  return mover ? { available, chosen, mover } : null;
}

// What showed the label before the custom select was opened, and so is not its option.
let bystanders = new Set();

function beginChoice(el, label) {
  entered.add(el);
  if (el.localName === 'select') {
    const pair = pairOf(el);
    if (pair && [...pair.chosen.options].some((option) => tidy(optionLabel(option)) === tidy(label))) return { how: 'done' };
    if (pair) pair.available.selectedIndex = -1;
    const answer = chooseNative(pair?.available || el, label);
    if (pair && answer.how === 'done') return { how: 'pair', next: pair.mover };
    if (answer.how !== 'custom') return answer;
  }
  if (el.matches('input[list]')) return { how: 'fill' };
  if (roleOf(el) !== 'dropdown' && roleOf(el) !== 'field' && nameRank(namesOf(el), { name: tidy(label) }) < NO_MATCH) return { how: 'pair', next: el };
  bystanders = new Set(showing(top(), tidy(label), true));
  return { how: 'custom', open: offeredBy(el, true).length > 0 };
}

// offeredBy gives the options that show for a custom select.
function offeredBy(el, ownOnly) {
  const face = faceOf(el) || el;
  const tied = [el, ...all('[aria-controls], [aria-owns]', face)].flatMap((part) => [...referenced(part, 'aria-controls'), ...referenced(part, 'aria-owns')]);
  const shownItems = (popups) => distinct(popups.flatMap(itemsOf)).filter(isShown);
  const own = shownItems([...tied, ...all(POPUPS, face), ...(el.matches(POPUPS) ? [el] : [])]);
  if (own.length || ownOnly) return own;
  const floating = (popup) => closest(popup, (up) => /absolute|fixed/.test(styleOf(up).position));
  return shownItems(all(POPUPS).filter((popup) => popup.matches('[role=listbox]') || floating(popup)));
}

// findOption makes the option with a label the match, for the click that follows.
function findOption(el, label) {
  const offered = offeredBy(el, false);
  let option = matchOptions(offered, label, (one) => [...namesOf(one), ...linesOf(one).slice(0, 1)]);
  if (!option) {
    const face = faceOf(el) || el;
    const isNew = (one) => !bystanders.has(one) || (!holds(face, one) && closest(one, (up) => POPUP_MARKS.test(marksOf(up)) && styleOf(up).position === 'absolute'));
    // A list that finished loading meanwhile shows the label anew too, and its cells are no options.
    const isRecord = (one) => closest(one, 'tr, [role=row]') && !holds(face, one) && !closest(one, (up) => /absolute|fixed/.test(styleOf(up).position) && !holds(up, face));
    option = matchOptions(showing(top(), tidy(label), true).filter((one) => isNew(one) && !isRecord(one)), label, spellingsOf);
  }
  if (option) return { option, chosen: attr(option, 'aria-selected') === 'true' && !!closest(option, '[aria-multiselectable=true]') };
  const typing = focused();
  const canType = !!typing?.matches('input:not([readonly], [type=checkbox], [type=radio], [type=button], [type=submit])');
  if (canType) typing.select();
  const names = listed(offered.map(nameOf), label);
  return { wait: names ? `has no option "${label}"; it offers ${names}` : 'shows no options', canType, takesNew: canType && !offered.length && !!tagBoxOf(typing) };
}

// staysOpen reports whether a multiple select still shows its list over the page.
const staysOpen = (el) => el.isConnected && attr(el, 'aria-expanded') === 'true' && offeredBy(el, false).some((option) => closest(option, '[aria-multiselectable=true]'));
