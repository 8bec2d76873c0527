/**
 * Qualities as plain words, English and Chinese together, with what excludes them after the slash. They are looked
 * up and not compiled, so the table may grow at no cost.
 */
const QUALITIES = [
  'safe harmless nontoxic 安全 无毒 无害 / unsafe toxic poisonous dangerous hazardous harmful 有毒 危险 有害',
  'sufficient ample plentiful adequate enough abundant stocked 充足 充裕 足够 够用 充沛 / insufficient shortage scarce inadequate depleted deficit 不足 短缺 告急 吃紧 匮乏 不够',
  'running charging playing spinning pumping streaming operating 运转 运行 运作 充电 播放 / stopped halted paused interrupted aborted stalled 停止 中断 暂停 中止 停机 停了',
  'working functional functioning operational 正常 / fault faulty faulted broken malfunction defective jammed 故障 损坏 坏了 卡纸',
  'open 开放 营业 开着 / closed shut 关闭 关着 打烊 休馆',
  'ready 就绪 备妥 /',
  'locked 上锁 锁好 锁上 锁着 / unlocked 解锁',
  'valid 有效 / invalid revoked expired void 无效 失效 过期 作废',
  'passed pass 及格 考过 过关 通过 / failed fail 落榜 不及格',
  'succeeded successful 成功 / failed failure unsuccessful 失败',
  'good healthy 良好 健康 / poor bad unhealthy 不良 不佳 很差',
  'rising increasing climbing 上升 上涨 涨潮 / falling decreasing dropping ebbing receding 下降 下跌 退潮',
  'exceeded 超标 超额 超量 超过上限 /',
  'intact undamaged 完好 完整无缺 / damaged cracked torn 破损 受损 毁损',
  'compatible 相容 兼容 / incompatible',
  'compliant conforming 合规 达标 合格 符合标准 / noncompliant violation substandard 违规 超标',
  'suitable recommended 适合 适宜 / unsuitable 不宜',
  'allowed permitted legal lawful 允许 准许 合法 / prohibited forbidden banned illegal 禁止 严禁 违法',
  'genuine authentic legitimate 正品 真品 正版 / counterfeit fake forged fraudulent 仿冒 假货 伪造 盗版',
  'correct accurate 正确 答对 / incorrect wrong inaccurate 答错',
  'matched matching consistent 相符 吻合 一致 匹配 / mismatch mismatched inconsistent 不符',
  'clean cleaned 干净 已清洁 / dirty soiled contaminated polluted infected 脏污 污染 感染',
  'dry 干燥 / wet damp moist 潮湿 湿润',
  'empty 空的 清空 / full 满的 装满 满载',
  'quiet uncrowded 冷清 人少 / crowded busy packed 拥挤 人多 繁忙',
  'clear smooth flowing 畅通 顺畅 通畅 / congested congestion gridlocked obstructed 壅塞 拥堵 塞车 堵车 堵塞',
  'passable 通行 通车 / impassable closure 封闭 封路 封山',
  'calm 平静 / rough stormy choppy 汹涌',
  'stable steady 稳定 平稳 / unstable volatile fluctuating 波动',
  'strong 很强 强劲 / weak 很弱 微弱 偏弱',
  'fast 很快 / slow 很慢 缓慢',
  'hot 很热 炎热 / cold 很冷 寒冷',
  'heating 制热 暖气模式 / cooling 制冷 冷气模式',
  'ripe mature 成熟 / unripe immature',
  'fresh 新鲜 / stale spoiled rotten 变质 腐坏',
  'improving improved 好转 改善 进步 / worsening worsened deteriorating 恶化 退步',
  'benign 良性 / malignant 恶性',
  'mild minor 轻微 轻度 / severe serious 严重 重度',
  'urgent 紧急 / routine nonurgent',
  'overweight 超重 过重 / underweight 过轻',
  'profitable surplus 盈利 盈余 / unprofitable 亏损 赤字',
  'bullish 看涨 看多 / bearish 看跌 看空',
  'taxable 应税 / exempt 免税',
  'inclusive 含税 / exclusive 未税',
  'limited capped 有限 限量 / unlimited uncapped 无限 不限量 吃到饱',
  'permanent 永久 / temporary provisional 临时',
  'indoor indoors 室内 / outdoor outdoors 室外 户外 露天',
  'inbound incoming 呼入 / outbound outgoing 呼出',
  'domestic 国内 境内 / international overseas 国际 境外',
  'new 全新 / refurbished secondhand preowned 二手 翻新 整新',
  'wired 有线 / wireless 无线',
  'visible 可见 / hidden invisible 隐藏',
  'secure protected 受保护 / insecure vulnerable compromised breached exposed leaked 外泄 泄露 泄漏',
  'encrypted 加密 / unencrypted plaintext 明文',
  'synced synchronized synchronised 已同步 / unsynced',
  'latest 最新 / outdated obsolete deprecated 过时 过旧',
  'reachable responsive 连得上 / unreachable unresponsive 失联 连不上',
  'awake 清醒 醒着 / asleep sleeping 睡着 休眠',
  'moving 行驶中 移动中 / parked stationary 静止 停放',
  'docked moored berthed 靠港 靠岸 停泊 / sailing 航行',
  'landed 降落 落地 / airborne 飞行中',
  'plugged 插上 插着 / unplugged 拔掉 拔除',
  'muted 静音 / unmuted',
  'sealed unopened 密封 未拆封 / unsealed',
  'occupied 有人使用 占用 / vacant unoccupied 空着 空置',
  'hiring recruiting 招募中 招聘中 /',
  'hired 录取 录用 / rejected 落榜 落选',
  'admitted 住院 / discharged 出院',
  'selected shortlisted 入选 入围 中签 抽中 / eliminated 淘汰',
  'upheld 胜诉 / dismissed overturned 败诉',
  'guilty convicted 有罪 / acquitted innocent 无罪',
  'funded 达标 / unfunded',
  'satisfied 满意 / dissatisfied',
  'started begun began launched 已开始 开始了 已启动 启动了 /',
  'ended finished concluded 已结束 结束了 /',
  'filled executed traded 成交 /',
  'registered enrolled 已登记 已注册 已报名 登记好 登记成功 /',
  'activated 已激活 已开通 已启用 已开卡 / deactivated',
  'installed 已安装 装好 / uninstalled 卸载',
  'assigned allocated 已指派 已分配 已派 / unassigned',
  'bound linked paired 绑定 配对 / unbound unlinked unpaired 解绑',
  'subscribed 已订阅 / unsubscribed 退订',
  'claimed redeemed 已领取 已兑换 已核销 / unclaimed unredeemed',
  'collected 已取件 已取货 已收运 取走 领走 /',
  'returned 已归还 已还 /',
  'received 已收到 收到了 /',
  'issued 已核发 已开立 已发放 已签发 已开具 /',
  'released 已放行 已发行 已上映 已公布 / withheld detained 扣留',
  'cleared 已清关 已通关 /',
  'arrived 已抵达 已到达 已到货 到站了 /',
  'departed 已出发 已起飞 已发车 已离站 /',
  'boarded 已登机 已上车 /',
  'graded marked 已批改 已评分 / ungraded',
  'answered replied 已回复 已回覆 / unanswered',
  'acknowledged 已知悉 /',
  'notified 已通知 /',
  'renewed 已续约 已续费 已续保 已续期 /',
  'refunded 已退款 已退费 /',
  'applied 已套用 已生效 已应用 /',
  'deployed 已部署 /',
  'restored recovered 已恢复 已还原 已复电 /',
  'inspected tested 已检验 已验车 /',
  'calibrated 已校准 已校正 /',
  'harvested 已采收 已收割 /',
  'watered irrigated 已浇水 浇过水 已灌溉 /',
  'fed 已喂 喂过 /',
  'vaccinated immunized 接种 打过疫苗 / unvaccinated',
  'neutered spayed sterilized 结扎 绝育 /',
  'microchipped chipped 植入晶片 植入芯片 /',
  'adopted 被领养 被认养 /',
  'insured 已投保 有保险 / uninsured',
  'licensed certified accredited 有执照 持证 有证照 / unlicensed revoked 吊销',
  'recalled 召回 /',
  'stolen 失窃 被盗 /',
  'overdue 逾期 /',
  'overdrawn 透支 /',
  'negotiable 议价 / nonnegotiable',
  'transferable 转让 / nontransferable',
  'recyclable 回收 / nonrecyclable',
  'edible potable drinkable 食用 饮用 生饮 / inedible undrinkable',
  'flammable 易燃 / nonflammable',
  'contagious infectious 传染 /',
  'leaking leak 漏水 漏气 渗漏 /',
  'flooded 淹水 积水 /',
  'blooming 开花 盛开 /',
  'discontinued 停产 停售 /',
  'organic 有机 /',
];

/** One side of one line of the table. */
export interface Quality {
  line: string;
  side: number;
}

/** From a word to the qualities that it names. */
export const QUALITIES_NAMED = new Map<string, Quality[]>();
for (const line of QUALITIES) {
  for (const [side, words] of line.split('/').entries()) {
    for (const word of words.split(' ').filter(Boolean))
      QUALITIES_NAMED.set(word, [...(QUALITIES_NAMED.get(word) ?? []), { line, side }]);
  }
}

export const QUALITY_WORDS = {
  /** Stands before an English word that is said of something, and not used to describe a noun. */
  predicate:
    /(?:\b(?:is|are|was|were|been|has|have|remains?|looks?|seems?)(?:n't)?|'s|'re) (?:(?:not|still|now|already|all|also|quite|very|yet|no longer|[a-z]+ly) ){0,3}(?:non-)?$|\b(?:you|it|they) $/,
  /** Stands after such a word. */
  rest: /^(?:$|[^a-z -]| ?- | (?:and|but|so|now|today|right|at|in|for|on|to|by|with|as|around|because|since|yet|already|fine|[a-z]+ly)\b)/,
  chineseRest: /^(?:$|[,。!;)(、了啦喔哦呢中着]|的(?:$|[,。!;喔哦]))/,
  /** Before the word, leaves open whether it is asserted. */
  unsure: /[不没无未非别禁勿免防后要先须需再]/,
  /** A rule, as in "seats are assigned at the gate". */
  habit: /\b(?:is|are) [a-z]+ed (?:at|on|by|in)\b/,
  /** A key whose value is the state of the whole thing. */
  general:
    /(?:^| )(?:status|state|level|condition|flow|traffic|risk|result|rating|verdict|quality|trend|severity|category|type)$|状态|结果/,
  /** A state in several words, and the one word for it. */
  phrase: [/out of (?:service|order)/, 'broken'] as const,
  leadsOn: / (?:for|to|with)$/,
  /** Stands before a Chinese word that is said of something, and is no verb's object. */
  chineseLead:
    /(?:^|[§很是已都还仍在也均算可能有不未没被您你它 ]|已经|目前|现在|正常|相当|非常|十分|可以|[品质]质|质量|状[态况]|顺利|依然|仍然|全部|完全)$/,
  /** Whom or what a key's quality is for. */
  object: /\b(?:for|to|with) ([a-z ]+)$/,
  /** An English word that may be a state, though the table lacks it. */
  shape: /^[a-z]{3,}(?:ed|able|ible)$/,
  /** Turns the next word of a key or a value round. */
  denial: /(?:\b(?:not|no|non|never) |[不未无非没]|不(?:太|够|很|大|甚|怎么|那么))$/,
  /** Makes a key or a value tell of a setting, a wish or another time. */
  unreal:
    /\b(?:can|should|must|allow[a-z]*(?= )|needs?|requires?|required|notify|alert|auto|enabled?|when|if|on|only|previous|was|ever|partial[a-z]*|pending|awaiting|to be|almost|changed|updated|created|modified|supported|included|protection|mode(?= ))\b|待|部分/,
  /** A key whose zero says that nothing has reached the state. */
  tally: /^(?:(?:qty|quantity|num) [a-z]+ed|[a-z]+ed (?:qty|quantity|shares|volume))$/,
};
