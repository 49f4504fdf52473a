window.clozeAITr = ((all) => {
  const code = (navigator.language || "").toLowerCase().replace(/^zh-hans.*/, "zh-cn");
  const labels = window.clozeAILabels || all[code] || all[code.split("-")[0]] || {};
  return (message, values) => (labels[message] || message).replace(/[{](\w+)[}]/g, (_, name) => values[name]);
})(window.clozeAITranslations);
