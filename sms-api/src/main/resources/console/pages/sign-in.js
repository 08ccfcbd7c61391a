import { post } from '../api.js';
import { t } from '../language.js';
import { card, field, form, input } from '../ui.js';

const REFUSALS = {
  401: t('密钥不正确，或已被吊销。', 'That key is wrong, or was revoked.'),
  403: t('这是发送方的密钥。请使用操作员或管理员的密钥。', "That is a sender's key. Use an operator's or an admin's."),
  429: t('输错次数太多，请一分钟后再试。', 'Too many wrong keys. Wait a minute.'),
};

async function signIn({ key }) {
  await post('sign-in', { key }).catch(error => {
    throw error.status in REFUSALS ? new Error(REFUSALS[error.status]) : error;
  });
  location.reload();
}

export default () => card(t('登录控制台', 'Sign in to the console'), form(
  field(t('操作员或管理员密钥', "An operator's or admin's key"),
    input('key', { type: 'password', required: true, autofocus: true, autocomplete: 'current-password' }),
    t('首次登录请用 .sms/env 文件中的 SMS_API_KEY。', 'The first time, use SMS_API_KEY from the file .sms/env.')),
  t('登录', 'Sign in'), signIn));
