// Visible text, and how words are matched in it.

// tidy forgives what a check may: white space and typographic quotes.
const tidy = (text) => squeeze(text).replace(/[\u2010\u2011]/g, '-').replace(/[‘’‚‛]/g, "'").replace(/[“”„‟]/g, '"');
// Marks that take no room, and the characters of icon fonts.
const UNWRITTEN = /[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad\ufeff\ue000-\uf8ff]/g;
const squeeze = (text) => text.replace(UNWRITTEN, '').replace(/\s+/g, ' ').trim().normalize();
const shorten = (text, limit) => (text.length > limit ? text.slice(0, limit).toWellFormed() + '…' : text);

// Scripts that are written without spaces have no word ends to respect.
const WORD_PART = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]/u;

function joins(text, at) {
  if (at <= 0 || at >= text.length) return false;
  if (WORD_PART.test(text[at - 1]) && WORD_PART.test(text[at])) return true;
  return /^\d[.,]\d/.test(text.substr(at - 1, 3)) || (at > 1 && /^\d[.,]\d/.test(text.substr(at - 2, 3)));
}

// indexOfWords finds whole words: "1 item" is not in "11 items", nor "5" in "5.50".
function indexOfWords(text, words) {
  for (let at = text.indexOf(words); at >= 0 && words; at = text.indexOf(words, at + 1)) {
    if (!joins(text, at) && !joins(text, at + words.length)) return at;
  }
  return -1;
}

const hasWords = (text, words) => indexOfWords(text, words) >= 0;

const INPUT_BUTTON = 'input[type=submit], input[type=button], input[type=reset]';
const NO_TEXT = new Set(['script', 'style', 'noscript', 'template', 'textarea', 'select', 'iframe', 'title', 'desc', 'datalist']);
const LIGATURE_ICON = /material-(icons|symbols)/;

function asCased(text, transform) {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  if (transform === 'capitalize') return text.replace(/(^|[\s-])\p{L}/gu, (start) => start.toUpperCase());
  return text;
}

// textParts gives an element's visible text as written and as cased by CSS,
// with a line to a block. What was typed into a field or an editor is left out.
const textParts = memo((el) => {
  const none = ['', ''];
  if (el.localName === 'br') return ['\n', '\n'];
  if (NO_TEXT.has(el.localName) || LIGATURE_ICON.test(classOf(el)) || isEditor(el)) return none;
  const style = styleOf(el);
  if (style.display === 'none' || style.opacity === '0') return none;
  let written = '';
  let cased = '';
  const add = (text) => {
    written += text;
    cased += asCased(text, style.textTransform);
  };
  add(signsOf(el)[0]);
  if (el.localName === 'input' && el.matches(INPUT_BUTTON) && isShown(el)) add(el.value);
  for (const node of nodesOf(el)) {
    if (node.nodeType === Node.ELEMENT_NODE) {
      const parts = textParts(node);
      written += parts[0];
      cased += parts[1];
    } else if (node.nodeType === Node.TEXT_NODE) {
      if (!node.data.trim()) add(node.data && !isFigure(el) ? ' ' : '');
      // A box in a line is parted from the words after it, and not from a comma.
      else if (/^[,.;:!?)](\s|$)/.test(node.data) && node.previousSibling?.localName && isTextShown(node)) [written, cased] = [written, cased].map((text) => text.replace(/ +$/, '') + node.data.replace(/\s+/g, ' '));
      else if (isTextShown(node)) add(node.data.replace(/\s+/g, ' '));
    }
  }
  add(signsOf(el)[1]);
  const gap = gapAround(el);
  return [gap + written + gap, gap + cased + gap];
});

// isFigure recognises one amount whose sign, currency or cents are boxes of their own.
const isFigure = memo((el) => {
  if (el.childElementCount < 2 || el.childElementCount > 5 || !styleOf(el).display.endsWith('flex') || styleOf(el).flexDirection !== 'row') return false;
  const pieces = childrenOf(el);
  const written = pieces.map((piece) => piece.textContent.trim());
  const touches = (piece, at) => !at || boxOf(piece).left - boxOf(pieces[at - 1]).right < 5;
  return /^[-−+]?\p{Sc}?[-−]?\d[\d,]*(\.\d+)?%?$/u.test(written.join('')) && !/\d \d/.test(written.join(' ')) && pieces.every(touches) && !el.querySelector(DECLARED_CONTROLS);
});

const isInline = (el) => /^(inline|contents)$/.test(styleOf(el).display) || (!!parentOf(el) && isFigure(parentOf(el)));

// gapAround gives what parts an element's text from its neighbours'.
const gapAround = memo((el) => {
  const style = styleOf(el);
  const { display } = style;
  if (display === 'contents' || (parentOf(el) && isFigure(parentOf(el)))) return '';
  if (display === 'inline') return /^h[1-6]$/.test(el.localName) || parseFloat(style.marginLeft) > 2 || parseFloat(style.marginRight) > 2 ? ' ' : '';
  return /^inline|^table-cell/.test(display) ? ' ' : '\n';
});

const textOf = memo((el) => squeeze(textParts(el)[0]));
const spellingsOf = memo((el) => distinct(textParts(el).map(tidy)));
const linesOf = (el) => textParts(el)[0].split('\n').map(squeeze).filter(Boolean);

// spelledLike gives an element's text as written, or as cased by CSS if that is what is wanted.
function spelledLike(el, want) {
  const [written, cased] = textParts(el);
  return squeeze(want && written !== cased && !hasWords(tidy(written), want) && hasWords(tidy(cased), want) ? cased : written);
}

// Elements that show more than their textContent, and all that hold one.
const composites = memo(() => {
  const own = [...shadowHosts(), ...all(`slot, ${INPUT_BUTTON}`)];
  return new Set([...own, ...ancestorsOfAll(own)]);
});

const sourceText = memo((el) => el.textContent.replace(UNWRITTEN, '').normalize().toLowerCase());
// Signs and negations are left out, since a style sheet may draw them.
const tokensOf = memo((words) => words.toLowerCase().split(/[-−–+()%\p{Sc}\s'"]+/u).filter((token) => token && !DENYING_MARK.test(token)));

// mayShow rules out an element without asking for any style or box.
function mayShow(el, words) {
  const has = (text) => tokensOf(words).every((token) => text.includes(token));
  if (!composites().has(el)) return has(sourceText(el));
  if (shadowHosts().length) return true;
  return has(sourceText(el) + [el, ...all(INPUT_BUTTON, el)].map((input) => attr(input, 'value')).join(' ').toLowerCase());
}

const LONG_TEXT = 20000;
const renderedText = memo((el) => tidy(el.innerText || '').toLowerCase().replaceAll(' ', ''));

function shows(el, words, anyCase) {
  if (!mayShow(el, words)) return false;
  const plain = !shadowHosts().length && sourceText(el).length > LONG_TEXT;
  if (plain && !renderedText(el).includes(words.toLowerCase().replaceAll(' ', ''))) return false;
  return spellingsOf(el).some((text) => (anyCase ? hasWords(text.toLowerCase(), words.toLowerCase()) : hasWords(text, words)));
}

// showing gives the smallest elements in a scope that show the words.
function showing(scope, words, anyCase) {
  if (NO_TEXT.has(scope.localName) || !mayShow(scope, words) || isEditor(scope)) return [];
  const inner = childrenOf(scope).flatMap((child) => showing(child, words, anyCase));
  if (inner.length || !shows(scope, words, anyCase)) return inner;
  // <b>1</b>1 does not show the word "1".
  const line = closest(scope, (el) => gapAround(el) !== '') || scope;
  const splitsWord = line !== scope && (touchesText(scope, 'previousSibling') || touchesText(scope, 'nextSibling'));
  return splitsWord && !shows(line, words, anyCase) ? [] : [scope];
}

function touchesText(el, side) {
  const neighbour = el[side];
  if (neighbour?.nodeType === Node.ELEMENT_NODE) return neighbour.matches('mark, b, strong, em, i') || el.matches('mark, b, strong, em, i');
  return !!neighbour;
}

const EXCERPT = 1500;

// excerpt gives a bounded part of an element's text, round the words if they are in it.
function excerpt(el, words) {
  const text = sourceText(el).length > LONG_TEXT ? leadingText(el) : spelledLike(el, words);
  const from = Math.max(0, indexOfWords(tidy(text), words) - EXCERPT / 2);
  return (from ? '…' : '') + shorten(text.slice(from).toWellFormed(), EXCERPT);
}

function leadingText(el, limit = EXCERPT) {
  if (sourceText(el).length <= LONG_TEXT || !el.firstElementChild) return textOf(el);
  let text = '';
  for (const child of childrenOf(el)) {
    if (!NO_TEXT.has(child.localName)) text += ' ' + leadingText(child, limit - text.length);
    if (text.length > limit) break;
  }
  return squeeze(text);
}
