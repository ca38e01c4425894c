// What the driver may call. Each call is one look at the page.

// The custom select or tag input that is being worked on.
let choosing = null;

// match makes an element the one that the next action is about.
function match(el) {
  matched = el ? [el] : [];
  return !!el;
}

const CALLS = {
  look(probe) {
    wakeWanted = true;
    const { sight, elements } = look(probe);
    matched = elements;
    return sight;
  },
  instead,
  lookalike,
  pulse,
  watch,
  survey,
  secretBoxes,
  outline,
  csrfToken,
  filledSignIn,
  recordsDigest,
  scrollToEnd,
  leafState,
  scrollList,
  scrollBack,
  scrollToUnseen,
  matchPager: (scope) => !!leafState(scope).pager,
  matchWayBack: (scope) => match(wayBack(scope)),
  openAside: (address) => void realOpen(address),
  health,
  awaitsTimer,
  awaitsFirstTimer,
  pressMissed,
  revealPoint,
  beginHover: (framed) => beginHover(matched[0], framed),
  hoverTook,
  chooseDragged: () => chooseDragged(matched[0]),
  chooseDrop: (target, side) => chooseDrop(matched[0], target, side),
  gripPoint,
  dropPoint,
  dragStirred: () => mutationRecords > drag.records,
  paste,
  readable,
  sketch,
  markMatched: () => void marked.push(...matched.slice(0, 10)),
  unmark: () => void (marked = []),
  rivals: () => matched.slice(0, 4).map(whereabouts),
  capture: (target) => capture(matched[0], target),
  text: () => ({ text: top() ? shorten(textOf(top()), LONGEST_VALUE) : '', frames: top() ? framesIn(top()).map(frameKey) : [] }),
  aim(options) {
    const point = aim(matched[0], options);
    if (options.guard && !point.wait) guard(matched[0]);
    return point;
  },
  throughFrame: (key, point) => throughFrame(frameElements[key], point),
  focus() {
    const el = entryOf(matched[0]) || matched[0];
    el.focus();
    return hasFocus(el) ? {} : { wait: isDisabled(el) ? 'is disabled' : 'does not take the focus' };
  },
  isChecked() {
    if (checkedState(matched[0]) === null) throw new Unclear(`${describe(matched[0])} is not something that can be checked`);
    return checkedState(matched[0]);
  },
  isCheckedOrGone(want) {
    wakeWanted = true;
    return !matched[0]?.isConnected || checkedState(matched[0]) === want;
  },
  beginClick(target) {
    const [el] = matched;
    if (el.localName === 'option') return chooseNative(el.closest('select'), optionLabel(el));
    if (target.role === 'row') match(openerOf(el, tidy(target.name || '')));
    if (target.role === 'column') match(sorterOf(el));
    return {};
  },
  valueWith: (former, part) => valueWith(matched[0], former, part),
  entryIgnored: (value) => entryIgnored(choosing, value),
  entryFault: (value) => entryFault(choosing, value),
  keysFor: (value, bare) => keysFor(choosing, value, bare),
  refocusLine() {
    const entry = entryOf(choosing);
    entry?.focus();
    return entry?.localName === 'input' && hasFocus(entry);
  },
  focusBox,
  boxesFault,
  matchFirstBox: (words) => !!firstBoxUnder(words) && match(firstBoxUnder(words)),
  showsCalendar: () => !!calendar(),
  matchCalendarButton: () => !!calendarButton(choosing) && match(calendarButton(choosing)),
  matchCalendarApply: () => match(calendarApply()),
  matchCalendarMove(value) {
    wakeWanted = true;
    const { next, ...answer } = calendarMove(dateFor(choosing, value));
    match(next);
    return answer;
  },
  dateFault: (value) => dateFault(choosing, value),
  consentOutline,
  matchConsentAnswer: (name) => (match(consentAnswer(name)) ? nameOf(matched[0]) || 'its button' : ''),
  matchOpenedEntry: () => takesText(focused()) && focused() !== focusedBefore && match(focused()),
  beginEntry: (value, append) => beginEntry((choosing = matched[0]), value, append),
  matchChipRemover: () => match(chipsOf(choosing).map(removerOf).find(Boolean)),
  hasChip: (label) => chipsOf(choosing).some((chip) => shows(chip, tidy(label), true)),
  hasOnlyChips: (value) => hasOnlyChips(choosing, value),
  refocus: () => entryOf(choosing).focus(),
  beginChoice(label) {
    const { next, ...answer } = beginChoice((choosing = matched[0]), label);
    if (next) match(next);
    return answer;
  },
  findOption(label) {
    wakeWanted = true;
    const { option, ...answer } = findOption(choosing, label);
    match(option);
    return answer;
  },
  staysOpen: () => staysOpen(choosing),
  matchFileInput: () => !!fileInputOf(matched[0]) && match(fileInputOf(matched[0])),
  matchNextPage: () => match(nextPageControl()),
  matchDialogButton(yes, orPage) {
    wakeWanted = true;
    const asking = topDialog() || (orPage && confirmationForm());
    matched = asking ? dialogButtons(asking, yes) : [];
    return { open: !!asking, buttons: matched.map(describe) };
  },
  matchDialogField: () => !!topDialog() && fieldsIn(topDialog()).length === 1 && match(fieldsIn(topDialog())[0]),
  matchSignInLink: () => !!top() && match(signInLink()),
  offersSignIn: () => !!top() && usable(top()).some((el) => /^( again)?$/i.test(nameOf(el).replace(SIGN_IN_WORDS, '')) && !!nameOf(el)),
  matchSignIn: (part) => match(signInForm()?.[part]),
  matchCode: (part) => match(codeForm()?.[part]),
  codeWaits: () => !!codeForm()?.code.value,
  state() {
    wakeWanted = true;
    return {
      title: squeeze(document.title),
      signIn: !!signInForm(),
      blank: !top() || (!all(`${DECLARED_CONTROLS}, ${FRAMES}, img, canvas, video`).some(isShown) && !leadingText(top(), 1)),
    };
  },
  complaints: () => ({ errors: top() ? noticesIn(top(), true).map((el) => wordsOf(el)) : [], asksCode: !!codeForm() }),
  storage,
  seedStorage,
  sentRequests,
};

// call answers in JSON: {value}, or {unclear} with the reason that a person must decide.
function call(name, args) {
  forget();
  listen();
  if (name !== 'watch' && name !== 'seedStorage') observeChanges(document); // those two come before the parser
  try {
    return stringify({ value: CALLS[name](...args) });
  } catch (error) {
    if (error instanceof Unclear) return stringify({ unclear: error.message });
    throw error;
  } finally {
    forget();
  }
}

installHooks();
listen();
Object.defineProperty(window, '__walkthrough', { value: { call, frame: (key) => frameElements[key], matched: () => matched[0] } });
