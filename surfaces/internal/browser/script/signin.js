// Recognising a form that asks to sign in.

const SIGN_IN_WORDS = /\b(sign[ -]?(in|on)|log[ -]?(in|on)|authenticate|anmelden|einloggen|connexion|se connecter|iniciar sesi[oó]n|entrar|accedi|inloggen|unlock)\b/i;
const OTHER_PURPOSE = /\b(sign[ -]?up|register|create|add|new|change|update|reset|forgot|save|invite|delete|subscribe|set password)\b/i;
const USER_WORDS = /user|e-?mail|login|account|identifier|identity|phone/i;
const PLACE_WORDS = /server|host|database|domain|company|tenant|workspace|organi[sz]ation/i;
const THIRD_PARTY = /\b(with|via|using) (?!(a |your )?(password|e-?mail|username))|google|github|microsoft|apple|facebook|\bsso\b|passkey/i;
const TEXT_ENTRY = 'input:is(:not([type]), [type=text], [type=email], [type=tel])';

// formAround gives a field's form, or the smallest box that holds it and a button.
const formAround = (field) => field.form || closest(field, (el) => usable(el).some((one) => textOf(one) && (ROLE_TESTS.button(one) || looksLikeButton(one)))) || top();

function submitOf(form) {
  const tied = form.localName === 'form' ? [...form.elements].filter((el) => el.matches('button, input') && !isField(el) && isPresent(el)) : [];
  const isButton = (el) => ROLE_TESTS.button(el) || looksLikeButton(el);
  const buttons = distinct([...usable(form), ...tied]).filter((el) => isButton(el) && !THIRD_PARTY.test(nameOf(el)) && !/\b(show|hide|reveal|forgot)/i.test(nameOf(el)));
  const named = preferring(buttons, (el) => SIGN_IN_WORDS.test(nameOf(el)));
  return preferring(preferring(named, (el) => el.type === 'submit'), (el) => /^(next|continue|submit|go|enter)\b/i.test(nameOf(el)))[0] || null;
}

// signInForm gives {user, password, submit} of the sign-in form that shows.
// On the first page of two there is no password, and on the second no user.
const signInForm = memo(() => {
  if (!top()) return null;
  const passwords = all('input[type=password]').filter(isShown);
  const users = all(TEXT_ENTRY).filter((input) => USER_WORDS.test(`${input.type} ${input.name} ${attr(input, 'id')} ${attr(input, 'autocomplete')} ${attr(input, 'placeholder')}`) && isShown(input));
  const forms = distinct((passwords.length ? passwords : users.slice(0, 3)).map(formAround));
  return forms.map(readSignIn).find(Boolean) || null;
});

function readSignIn(form) {
  const passwords = all('input[type=password]', form).filter(isShown);
  const texts = all(TEXT_ENTRY, form).filter((input) => isShown(input) && !input.readOnly && !input.disabled);
  if (passwords.length > 1 || texts.length > (passwords.length ? 5 : 1)) return null;
  const [password] = passwords;
  const submit = submitOf(form);
  const label = submit ? nameOf(submit) : '';
  const said = (input) => `${input.type} ${input.name} ${nameOf(input)}`;
  const user = preferring(preferring(texts, (input) => USER_WORDS.test(said(input))), (input) => !PLACE_WORDS.test(nameOf(input)))[0];
  const saysSo = SIGN_IN_WORDS.test(label);
  let announced = saysSo;
  if (!saysSo) {
    if (texts.length > 3) return null;
    // What a form is called in its markup may announce a sign-in, but says nothing against one.
    const [heading, inMarkup] = [false, true].map((is) => titlesOf(form).filter((name) => [attr(form, 'name'), attr(form, 'id')].includes(name) === is).join(' '));
    if (OTHER_PURPOSE.test(label) || (OTHER_PURPOSE.test(heading) && !SIGN_IN_WORDS.test(heading))) return null;
    announced = SIGN_IN_WORDS.test(`${heading} ${inMarkup} ${document.title} ${location.pathname.replace(/_/g, ' ')} ${location.search} ${location.hash}`);
    const bare = password && user && texts.length === 1 && attr(password, 'autocomplete') !== 'new-password' && !all('select, textarea', form).length;
    if (password ? !announced && !bare : !announced || !/^(next|continue)\b/i.test(label)) return null;
  }
  return user || password ? { user, password, submit, saysSo, announced } : null;
}

function filledSignIn() {
  const form = signInForm();
  if (!form?.password || !form.announced) return {};
  return { user: form.user?.value, password: form.password.value, param: form.password.name, saysSo: form.saysSo };
}

// signInLink gives the control that leads to the sign-in form.
function signInLink() {
  const leads = (el) => nameOf(el).length < 40 && SIGN_IN_WORDS.test(nameOf(el)) && !OTHER_PURPOSE.test(nameOf(el).replace(/\s*(\/|or)\s.*/, ''));
  return preferring(innermost(usable(top()).filter(leads)), (el) => !THIRD_PARTY.test(nameOf(el)))[0] || null;
}

const CODE_WORDS = /\b(t?otp|2fa|mfa|twofa|(verification|authentication|authenticator|security|one.time) code)\b/i;
const SECOND_FACTOR = /two.?(factor|step)|\b(2fa|mfa|t?otp)\b|authenticator|one.time (code|password)/i;

// codeForm gives {code, submit} of the form that asks for a one-time code. A field that
// does not say so itself counts only as its form's one entry, under a heading that does.
function codeForm() {
  if (!top()) return null;
  const signIn = signInForm();
  const taken = signIn?.user && signIn.password ? [signIn.user, signIn.password] : [];
  const inputs = all(CODE_BOX).filter((input) => isShown(input) && !taken.includes(input) && attr(input, 'autocomplete') !== 'cc-csc');
  const said = (input) => `${input.name.replace(/_/g, ' ')} ${nameOf(input)}`;
  const alone = (input) => boxesOf(input).length || (/\b(code|token|passcode)\b/i.test(said(input)) && all(CODE_BOX, formAround(input)).filter(isShown).length === 1);
  const code = inputs.find((input) => attr(input, 'autocomplete') === 'one-time-code' || CODE_WORDS.test(said(input))) ||
    inputs.slice(0, 3).find((input) => alone(input) && SECOND_FACTOR.test(`${titlesOf(formAround(input)).join(' ')} ${document.title} ${location.pathname}`));
  if (!code) return null;
  const form = formAround(code);
  const verify = usable(form).find((el) => (ROLE_TESTS.button(el) || looksLikeButton(el)) && /^(verify|confirm)\b/i.test(nameOf(el)));
  return { code, submit: verify || submitOf(form) };
}
