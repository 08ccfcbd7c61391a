// Chinese and English. A page gives both wordings where it uses them; the API's codes have theirs in words.json.

export const language = localStorage.getItem('language') ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');

const words = await (await fetch('words.json')).json();

export const t = (zh, en) => (language === 'zh' ? zh : en);

/** A code in plain words, or as it is if it has none, like the name of a platform that a user added. */
export const word = (group, code) => (Object.hasOwn(words[group], code) ? t(...words[group][code]) : code ?? '');

/** Every [code, wording] of a group. */
export const choices = group => Object.keys(words[group]).map(code => [code, word(group, code)]);

export function switchLanguage() {
  localStorage.setItem('language', t('en', 'zh'));
  location.reload();
}
