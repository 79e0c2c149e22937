// What the console calls things.

export const STATUSES = { online: "在线", away: "离开", offline: "离线" };
export const RATINGS = { 5: "非常满意", 4: "满意", 3: "一般", 2: "不满意", 1: "很不满意" };
export const REASONS = {
  asked: "顾客要求人工",
  anger: "顾客情绪激动",
  complaint: "顾客投诉",
  rule: "业务规则",
};
const CHANNELS = { web: "网页", telegram: "Telegram", wechat: "微信", rest: "接口" };

export const channelOf = (card) => CHANNELS[card.channel] ?? card.channel;

export function waitOf(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return "刚刚";
  if (minutes < 60) return `已等 ${minutes} 分钟`;
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? `已等 ${hours} 小时` : `已等 ${Math.floor(hours / 24)} 天`;
}

const TIME = new Intl.DateTimeFormat("zh-CN", { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat("zh-CN", { month: "long", day: "numeric" });

export const day = (unixTime) => DAY.format(unixTime * 1000);

/** Today's times go without their date. */
export function moment(unixTime) {
  const date = new Date(unixTime * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? TIME.format(date) : `${day(unixTime)} ${TIME.format(date)}`;
}
