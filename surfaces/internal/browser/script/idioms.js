// Controls that are known by their purpose: a pager's next, a dialog's yes and no.

const NEXT_NAME = /^(go to )?(the )?(next|older)( (page|results|posts|entries|\d+( \w+)?))?$|^view (the )?next\b/i;
const MORE_NAME = /^(load|show|view|see) (the )?(\d+ )?(more|older|earlier|all|next|remaining|rest)\b|^more( results)?$|^(and )?\d+ more\b/i;
const NEXT_ARROW = /^(›|>|→|❯|▶|▸|⟩)$/;
const LAST_ARROW = /^(»|>>|≫)$/;
const NEXT_ICON = /\b(next|(chevron|caret|arrow|angle) (right|forward)|right (chevron|caret|arrow|angle))\b/;
const PAGER_MARKS = /\b(pagination|paginator|pager|paging|pages|paginate|page (nav|links|numbers))\b/;

const isPager = (el) => PAGER_MARKS.test(`${marksOf(el)} ${attr(el, 'aria-label').toLowerCase()}`) || (el.childElementCount > 1 && !el.matches('tr, ul, ol, tbody') && el.textContent.length < 200 && /^(pages?)?\W*1\W+2(\W+\d+)*\W*$/i.test(textOf(el)));
const usable = (scope) => [...declaredIn(scope), ...(sourceText(scope).length > LONG_TEXT ? [] : clickablesIn(scope))].filter((el) => !isField(el) && !closest(el, 'tbody tr, .carousel') && isPresent(el));
const withoutArrows = (name) => name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();

// numberedNext finds the link that bears the number after the current page's.
function numberedNext(controls) {
  const numbered = controls.filter((el) => /^\d+$/.test(textOf(el)));
  for (const pager of distinct(numbered.map((el) => closest(parentOf(el), isPager) || (/[?&](p|page)=/.test(attr(el, 'href')) && parentOf(el))).filter(Boolean))) {
    const numbers = all('*', pager).filter((el) => /^\d+$/.test(textOf(el)));
    const marked = numbers.find((el) => el.matches('[aria-current]:not([aria-current=false])') || /\b(active|current|selected|this page)\b/.test(marksOf(el)));
    const current = marked || innermost(numbers).find((el) => !closest(el, (up) => numbered.includes(up) && !isDisabled(up)));
    if (current) return numbered.filter((el) => holds(pager, el) && Number(textOf(el)) === Number(textOf(current)) + 1);
  }
  return [];
}

// nextPageControl gives the control that shows further records, or null on the last page.
function nextPageControl(scope = top()) {
  const controls = usable(topModal() && !holds(topModal(), scope) ? topModal() : scope);
  const named = (pattern) => controls.filter((el) => namesOf(el).some((name) => pattern.test(withoutArrows(name))));
  const drawn = (pattern) => controls.filter((el) => pattern.test(textOf(el)));
  const iconic = (el) => !textOf(el) && NEXT_ICON.test(hintsOf(el).join(' ')) && !/\b(double|last)\b/.test(hintsOf(el).join(' '));
  const ways = [
    () => controls.filter((el) => /\bnext\b/.test(attr(el, 'rel'))),
    () => named(NEXT_NAME).filter((el) => closest(el, isPager) || !el.form || el.form.method === 'get'),
    () => drawn(NEXT_ARROW),
    () => controls.filter((el) => iconic(el) && closest(el, isPager)),
    () => numberedNext(controls),
    () => drawn(LAST_ARROW),
    () => named(MORE_NAME),
    () => controls.filter((el) => iconic(el) && areaOf(el) !== 'sidebar' && !el.hasAttribute('aria-expanded') && parentOf(el).childElementCount > 1),
  ];
  for (const way of ways) {
    const found = preferring(way(), (el) => closest(el, isPager));
    if (found.length) return found.find((el) => !isDisabled(el)) || null;
  }
  return null;
}

// recordsDigest changes when other records are shown.
function recordsDigest() {
  const rows = listsIn(top())[0]?.rows || [];
  return rows.length ? `${rows.length} ${textOf(rows[0])} ${textOf(rows.at(-1))}` : leadingText(mainContent());
}

// scrollToEnd asks an endless list for more.
function scrollToEnd() {
  listsIn(top())[0]?.rows.at(-1)?.scrollIntoView({ block: 'start', behavior: 'instant' });
}

const REFUSES = /^(cancel|no\b|not now|never ?mind|keep\b|go back|back|stay|abort|don'?t\b|do not\b|discard changes)/i;
const CLOSES = /^(close|dismiss|×|✕|✖|x|)$/i;
const AGREES = /^(ok(ay)?|yes|confirm|continue|proceed|accept|agree|delete|remove|save|submit|apply|send)\b/i;

const ASKS = /\?\s*$|\bare you sure\b|\bdo you (really )?want\b|\b(please )?confirm\b/i;

// confirmationForm gives the form of a page that does nothing but ask a question, or null.
function confirmationForm() {
  const main = top() && mainContent();
  const inMain = (selector) => all(selector, main).filter((el) => areaOf(el) === 'main' && isShown(el));
  const opensWithQuestion = (form) => /\?$/.test(linesOf(form)[0] || '');
  if (!main || inMain(FIELD_TAGS).some(isField) || !(inMain(`${HEADINGS}, p`).some((el) => ASKS.test(textOf(el))) || inMain('form').some(opensWithQuestion))) return null;
  const submits = inMain('button, input').filter((el) => el.form && el.type === 'submit' && !REFUSES.test(tidy(nameOf(el))));
  return submits.length === 1 && AGREES.test(nameOf(submits[0])) && !closest(submits[0], 'tr, li') ? submits[0].form : null;
}

// dialogButtons gives the buttons of a dialog or confirmation form that could mean yes, or no.
function dialogButtons(asking, yes) {
  const isButton = (el) => ROLE_TESTS.button(el) || looksLikeButton(el);
  const buttons = preferring(usable(asking), isButton);
  const closers = buttons.filter((el) => CLOSES.test(nameOf(el)) || /^close\b/i.test(nameOf(el)));
  // In "Cancel order" beside "Keep order", it is the second that means no.
  const refusers = preferring(buttons.filter((el) => REFUSES.test(tidy(nameOf(el)))), (el) => !/^cancel \w/i.test(nameOf(el)));
  const refusal = closers.some(textOf) && refusers.length === 1 && /^cancel \w/i.test(nameOf(refusers[0])) && buttons.length === closers.length + 1 ? [] : refusers;
  if (!yes) return refusal.length ? refusal : preferring(closers, (el) => /\p{L}{2}/u.test(textOf(el))).slice(0, 1);
  const others = buttons.filter((el) => !closers.includes(el) && !refusal.includes(el));
  return preferring(others, (el) => AGREES.test(nameOf(el)) || el.matches('[type=submit]') || /\b(primary|danger|confirm|positive|approve)\b/.test(marksOf(el)));
}
