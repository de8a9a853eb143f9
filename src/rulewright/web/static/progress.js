// A progress bar that follows a long job, and shows its result once that is over.
async function follow(bar) {
  const news = await fetch(bar.dataset.follows).then((response) => response.json(), () => null);
  if (news && !news.running) return location.reload();
  if (news) Object.assign(bar, { max: news.total, value: news.done });
  setTimeout(follow, 250, bar);
}

document.querySelectorAll("progress[data-follows]").forEach(follow);
