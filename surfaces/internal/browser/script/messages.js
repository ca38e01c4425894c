// Toasts, flash messages, errors and the browser's own validation text.

const LIVE = '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output';
const MESSAGE_HINTS = ['toast', 'snack', 'flash', 'alert', 'noti', 'message', 'msg', 'banner', 'success', 'callout', 'growl'];
const ERROR_HINTS = ['err', 'danger', 'invalid', 'negative', 'fail', 'text-red', 'text-rose', 'destructive', 'validation'];
const MESSAGE_MARKS = /\b(toast|snackbar|snack bar|flash|flashes|alert|notice|notification|message|messagelist|msg|banner|success|callout|growl)\b/;
const ERROR_MARKS = /\b(?<!\b(?:no|not|without) )(err|errors?|errorlist|errornote|danger|invalid|negative|failure|text red|text rose|destructive|validation message)\b(?! free)/;
// In an inbox or a chat, a "message" is a record.
const RECORD_MARKS = /\b(message (page|view|row|thread)|row .*message|list group)\b/;
const CALM_MARKS = /\b(success|positive|info|ok)\b/;
const FAILURE_WORDS = /(?<!\b(no|0|without) )\b(errors?|failed|failure|invalid|incorrect|denied|forbidden|unable to|could not|couldn't|went wrong|not allowed|is required|already (exists|in use|(been )?taken))\b/i;

// One pattern over each class and id is many times as fast as a selector for each hint.
const NOTICE_HINT = new RegExp([...MESSAGE_HINTS, ...ERROR_HINTS].join('|'), 'i');
// A few plain sentences are notices, where a chat's messages have authors, times or links.
const isNoticeList = (el) => el.matches('ul.messages') && el.childElementCount <= 5 && !el.querySelector('a, time, img, li * + *');
const isMarkedNotice = (el) => NOTICE_HINT.test(`${classOf(el)} ${attr(el, 'id')}`) && (isNoticeList(el) || MESSAGE_MARKS.test(marksOf(el)) || ERROR_MARKS.test(marksOf(el)));

function isRed(color) {
  const [red, green, blue, alpha = 1] = (color.startsWith('rgb') && color.match(/[\d.]+/g).map(Number)) || [];
  return alpha > 0 && red > 110 && red - green > 60 && red - blue > 50 && green - blue < 50;
}

// A notice is a short text: no control, label, record or wrapper of a field.
function canBeNotice(el) {
  if (el.matches('label:not(.error), th, td, tr, table, .badge, .label, .tag') || el.textContent.length > 1500) return false;
  if (closest(el, 'a[href], button, [role=button], option, .dropzone') || roleOf(el) || el.querySelector(`${FIELD_TAGS}, table, h1`)) return false;
  if (!el.matches(LIVE) && (RECORD_MARKS.test(marksOf(el)) || el.querySelector('.list-group-item, [role=listitem], article'))) return false;
  return isShown(el) && /[\p{L}\p{N}]/u.test(textOf(el));
}

function isError(el) {
  const around = [el, parentOf(el), ...all('*', el)].filter(Boolean);
  if (around.some((part) => ERROR_MARKS.test(marksOf(part)) && !part.matches('a, button') && (part === el || !part.querySelector(FIELD_TAGS)))) return true;
  if (around.some((part) => CALM_MARKS.test(marksOf(part)))) return false;
  return isRed(styleOf(el).color) || isRed(styleOf(el).backgroundColor) || FAILURE_WORDS.test(textOf(el));
}

// A list of messages is as many messages.
function splitNotice(el) {
  const items = childrenOf(el).filter(isShown);
  const isList = el.matches('ul, ol') || (items.length > 0 && items.every((item) => item.matches(LIVE) || /\b(toast|alert|notification)\b(?! (body|header|title|content|icon|message))/.test(marksOf(item))));
  return isList ? items.flatMap(splitNotice) : [el];
}

const notices = memo(() => {
  const marked = all('[class], [id], [role], [aria-live], output').filter((el) => el.matches(LIVE) || isMarkedNotice(el));
  const described = all('[aria-invalid=true]').flatMap((field) => [...referenced(field, 'aria-errormessage'), ...referenced(field, 'aria-describedby').filter((el) => isRed(styleOf(el).color))]);
  const isRecord = (el) => !el.matches(LIVE) && !!closest(el, 'tbody')?.parentNode.tHead && !ERROR_MARKS.test(marksOf(el));
  const found = outermost(distinct([...marked, ...described]).filter((el) => !isRecord(el) && canBeNotice(el)));
  return found.flatMap(splitNotice).filter(textOf).map((el) => ({ el, error: described.includes(el) || isError(el) }));
});

// isNotice reports whether an element is in something that is meant to come and go.
function isNotice(el) {
  const floats = (up) => isFixed(up) && !coversViewport(up) && up.textContent.length < 400;
  return notices().some((notice) => holds(notice.el, el) || holds(el, notice.el)) || !!closest(el, floats);
}

// The field at which the browser refused to submit a form; activity.js sets it.
let refusal = null;

function refusedField() {
  const field = refusal && !refusal.event.defaultPrevented && refusal.field;
  return field && field.isConnected && field.validationMessage && isPresent(field) ? field : null;
}

// wordsOf gives the text of a notice, or the validation message of the refused field.
const wordsOf = (el, want) => (el === refusedField() ? el.validationMessage : spelledLike(el, want));

function noticesIn(scope, errorsOnly) {
  const found = notices().filter((notice) => notice.error || !errorsOnly).map((notice) => notice.el);
  return [...found, refusedField()].filter((el) => el && holds(scope, el));
}

// The notices that stood as the last action began, with their words.
const standingNotices = new Map();

// saidBy gives the words of notices, and keeps apart those that are left over from an earlier action.
function saidBy(elements, before) {
  for (const [el, words] of standingNotices) if (!isShown(el) || wordsOf(el) !== words) standingNotices.delete(el);
  if (before) elements.forEach((el) => standingNotices.set(el, wordsOf(el)));
  const fresh = elements.filter((el) => before || !standingNotices.has(el));
  const errors = elements.length ? noticesIn(top(), true) : [];
  const words = (some) => some.map((el) => wordsOf(el));
  return { values: words(fresh), errors: words(fresh.filter((el) => errors.includes(el))), leftOver: words(elements.filter((el) => !fresh.includes(el))) };
}
