// What a page shows without saying so in its markup: errors that no class marks, controls that only look disabled, and drawn words.

const COMPLAINT_WORDS = /\b(declined|rejected|refused|unsuccessful|(did|was) ?n[o'’]t|must|cannot|can['’]t|not (be )?(saved|sent|valid|found|accepted|available)|too (long|short|large|big|small|many|high|low)|already|try again|sorry|oops)\b/i;

// unmarkedErrors grades sentences by three signs: they are red, they complain, and the last action brought them up.
// A red one, or a warning, is enough to keep a person from saying that there is no error.
function unmarkedErrors(scope, absent) {
  const records = new Set(listsIn(scope).flatMap((list) => list.rows));
  const isOwnSentence = (node) => node.nodeType === Node.TEXT_NODE && /\p{L}{2}\S* +\S*\p{L}/u.test(node.data) && node.data.length < 400;
  return [scope, ...all('*', scope)].slice(0, 3000).flatMap((el) => {
    const node = !NO_TEXT.has(el.localName) && nodesOf(el).find(isOwnSentence);
    if (!node) return [];
    const isNew = [node, ...lineage(el, Infinity)].some((one) => writtenAt.get(one) >= lastInputAt);
    const complains = FAILURE_WORDS.test(node.data) || COMPLAINT_WORDS.test(node.data);
    const red = isRed(styleOf(el).color) || isRed(styleOf(el).backgroundColor);
    const warns = () => red || (inNotice(el) && !!closest(el, (up) => /\bwarn(ing)?\b/.test(marksOf(up))) && (isNew || complains));
    const signs = [red, complains, isNew || (complains && inNotice(el))].filter(Boolean).length;
    if ((signs < 2 && !(absent && warns())) || !isTextShown(node) || closest(el, (up) => records.has(up) || up.matches(`${DECLARED_CONTROLS}, label, th, nav, h1, .badge`) || (inNotice(up) && CALM_MARKS.test(marksOf(up))))) return [];
    return [{ el, fit: signs === 3 ? WHOLE : DOUBT, why: `the page says "${shorten(textOf(el), 100)}", which may be an error` }];
  });
}

// newSentences gives the lines that the last action brought up, outside records, controls and what tells of a success.
function newSentences(scope) {
  const records = new Set(listsIn(scope).flatMap((list) => (list.rows.length > 1 ? list.rows : [])));
  const isNew = (el) => writtenAt.get(el) >= lastInputAt || nodesOf(el).some((node) => node.nodeType === Node.TEXT_NODE && writtenAt.get(node) >= lastInputAt);
  const isOther = (up) => records.has(up) || up.matches(`${DECLARED_CONTROLS}, label, nav`) || CALM_MARKS.test(marksOf(up));
  const fresh = outermost(all('*', scope).slice(0, 5000).filter(isNew)).filter((el) => !el.querySelector(`${FIELD_TAGS}, table`));
  return fresh.filter((el) => isShown(el) && !closest(el, isOther)).flatMap(linesOf).filter((line) => line.length <= 400).slice(0, 40);
}

// mixedState says how a control's look and its working disagree on whether it is disabled.
function mixedState(el) {
  const { pointerEvents, cursor } = styleOf(el);
  if (el.matches(':disabled') || closest(el, '[aria-disabled=true], [inert], button:disabled')) return '';
  if (!isDisabled(el)) {
    if (el.readOnly && roleOf(el) === 'field') return 'is read-only';
    return pointerEvents === 'none' && !isField(el) && !topModal() ? 'takes no clicks, and is not marked as disabled' : '';
  }
  const isLive = el.matches('button, input') || (typeof destinationOf(el) === 'string' && cursor === 'pointer');
  return isLive && pointerEvents !== 'none' ? 'is only styled or marked as disabled, and still takes clicks' : '';
}

// mixedField says how a field differs from what a person takes it to be or to hold.
function mixedField(el, read) {
  const isBesideAnother = (label) => isShown(label) && !holds(parentOf(label), el) && fieldsIn(parentOf(label)).length === 1;
  const isBeforeAnother = (label) => !!label.nextElementSibling?.matches(FIELD_TAGS) && ![label.nextElementSibling, label.previousElementSibling].includes(el) && !holds(label, el) && isShown(label.nextElementSibling) && isShown(el);
  if (labelsOf(el).length && labelsOf(el).every((label) => isBesideAnother(label) || isBeforeAnother(label))) return 'has its label beside another field';
  const shown = read === 'value' && el.localName === 'select' && el.value && faceOf(el) && faceOf(el) !== el ? textOf(faceOf(el)) : '';
  return shown && !el.multiple && !valuesOf(el).some((value) => says(shown, tidy(value), true)) ? `shows "${shorten(shown, 60)}" and holds "${valuesOf(el)}"` : '';
}

// showsOtherName recognises a control whose words have nothing of its label for screen readers.
function showsOtherName(el, words) {
  const shown = textOf(el).toLowerCase().match(/\p{L}{3,}/gu);
  return /^(button|link)$/.test(roleOf(el)) && !el.matches('[aria-haspopup], [aria-expanded]') && tidy(attr(el, 'aria-label')) === words && !!shown && !shown.some((word) => words.toLowerCase().includes(word));
}

// The words that have been drawn on each canvas since it was last cleared.
const canvasWords = new WeakMap();

function noteCanvasWords() {
  const { prototype } = CanvasRenderingContext2D;
  wrap(prototype, 'fillText', ({ canvas }, [text]) => {
    const words = canvasWords.get(canvas) || canvasWords.set(canvas, new Set()).get(canvas);
    if (words.size < 2000) words.add(String(text));
  });
  wrap(prototype, 'clearRect', ({ canvas }, [x, y]) => x <= 0 && y <= 0 && canvasWords.delete(canvas));
}

// pictured finds the words in placeholders, open list boxes, pictures and canvases.
function pictured(scope, words, anyCase) {
  const kinds = [
    [':placeholder-shown', (el) => [attr(el, 'placeholder')], DOUBT, 'as the hint in an empty field'],
    ['select[size], select[multiple]', (el) => (el.size > 1 || el.multiple ? [...el.options].filter((option) => !option.hidden).map(optionLabel) : []), WHOLE, 'in a list box'],
    ['img[alt]', (el) => [el.alt], SHORT, 'as the description of a picture'],
    ['canvas', (el) => [...(canvasWords.get(el) || [])], DOUBT, 'drawn on a canvas'],
  ];
  return kinds.flatMap(([selector, textsIn, fit, how]) =>
    all(selector, scope).flatMap((el) => {
      const text = textsIn(el).find((one) => says(one, words, anyCase) && (el.localName === 'canvas' || tidy(one).length === words.length));
      return text && isShown(el) ? [{ el, text, fit, why: `"${words}" is only there ${how}` }] : [];
    }),
  );
}
