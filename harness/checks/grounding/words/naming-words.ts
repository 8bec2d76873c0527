import type { Phrases } from './language.js';

/** The words around the names of people, places and firms. */
export interface NamingWords {
  /** Stands right before a name of that sort. */
  person: Phrases;
  place: Phrases;
  firm: Phrases;
  /** Stands right after the name of whoever acts. */
  acts: Phrases;
  /** Stands beside a person's name, and is no part of it. */
  titles: Phrases;
  /** Written with a capital, or shaped like a name, though it names nothing that a result would. */
  common: Phrases;
  /** After a name, shows that it is a part of the site. */
  screens: Phrases;
  /** For a script with no capitals: how a name begins or ends, and what can't be inside one. */
  surnames: Phrases;
  endings: Phrases;
  cities: Phrases;
  breaks: Phrases;
  /** Stands before the start and the end of a passage. */
  from: Phrases;
  to: Phrases;
  /** Stands between a deed and whoever did it. */
  agent: Phrases;
  /** Asks for a way to someone, who may be another. */
  through: Phrases;
  /** Asks for a place. */
  where: Phrases;
  /** Turns a passage round. */
  back: Phrases;
}

export const englishNaming: Partial<NamingWords> = {
  person: ["by|with|to|is|was|be|it's|that's|from|seeing|(?:dr|mr|mrs|ms|prof)\\.?|coach|:"],
  place: ['(?:in|at|to|from|near|via|through|reached|left|is|for)(?: the| our)?|:'],
  firm: ['(?:by|with|via|through|from|is|was|at|to|on)(?: the)?|:'],
  acts: ['is|was|will|has|had|owns|leads|[a-z]+ed'],
  titles: ['(?:dr|mr|mrs|ms|prof)\\.?|doctor|professor|coach|nurse|captain|officer'],
  common: [
    "i|i'[a-z]+|ok|okay|am|pm|ids?|pins?|pdfs?|csv|urls?|sms|qr|api|faq|eta|vat|gst|atm|hr|it|tv|ac|dc|ev|gps|wi-?fi|bluetooth|internet|english|chinese|asap|po|pr",
    'settings?|account|profile|billing|support|help|home|dashboard|inbox|spam|trash|cart|checkout|confirm|submit|cancel|save|orders?|downloads?|christmas|easter|new year',
    'hi|hello|good|great|sure|sorry|thanks|please|note|both|all|today|tomorrow|tonight|next|unfortunately|done',
  ],
  screens: ['tab|page|app|menu|section|button|screen|folder|portal|site|website|time|area|region'],
  from: ['from(?: the)?'],
  to: ['to(?: the)?'],
  agent: ['by'],
  through: ['call|contact|ask|about|reach|talk|speak|instead|else|if|covers?|covering'],
  back: ['back|return[a-z]*'],
};

export const chineseNaming: Partial<NamingWords> = {
  person: ['[是为由给找跟和与:]|司机|师傅|教练|医[师生]|老师|经理|人|员'],
  place: ['[是为在到至于往从达:]'],
  firm: ['[是为由给用走到至入在向:]|[透通]过|[您你]的'],
  acts: [
    '负责|承[运办保]|[配派运寄]送|[处受办]理|签[收核]|审[核批]|[主看]诊|授课|主[讲持]|跟进|提供|值班|担任|[执指]导|接[单手]|供[货应]|[带代]领|代收|发货',
  ],
  titles: ['先生|小姐|女士|医[师生]|老师|教[授练]|师傅|经理|律师|主任|技师|顾问|设计师|工程师|护理师'],
  common: [
    '该|此|其他|其它|附近|最近|指定|合作|当地|本地|原|各|任[何一]|相关|对应|同一|所属|开户|发卡|线上|官方|实体|服务|客服|系统|专人|我们|对方|第三方|商家|卖家|平台|人工|工作|下一|终点|起点|目的|转运|中转|预[约定计]|正常|免费|全[部额程]|自[动己行]|周[一二三四五六日末]|黄金|[黄白金]色|方[案式便法]|高[级峰速]|金[额卡]|余额|许可|程[序度]',
  ],
  surnames: [
    '欧阳|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾萧肖田董潘袁蔡蒋杜叶魏苏吕丁卢沈姚钟姜崔谭陆范汪廖石贾夏韦邹孟熊秦邱江尹薛阎段雷侯龙陶黎贺顾毛郝龚邵钱严赖洪庄游詹施柯翁简温]',
  ],
  endings: [
    '银行|分行|支行|快递|速[运递]|物流|货运|航空|保险|人寿|产险|电信|证券|公司|科技|集团|医院|诊所|药[局房]|大学|[中小]学|酒店|饭店|餐厅|门[市店]|分[店馆]|机场|码头|中心|大[楼厦道]|广场|公园|会议室|教室|[站店仓港厅馆路街区市县镇厂科]',
  ],
  cities: [
    '北京|上海|天津|重庆|广州|深圳|杭州|南京|苏州|成都|武汉|西安|长沙|郑州|青岛|济南|厦门|福州|合肥|宁波|无锡|东莞|佛山|昆明|沈阳|大连|哈尔滨|长春|南昌|南宁|贵阳|太原|石家庄|兰州|海口|三亚|珠海|温州|香港|澳门',
    '台北|新北|桃园|台中|台南|高雄|基隆|新竹|苗栗|彰化|南投|云林|嘉义|屏东|宜兰|花莲|台东|澎湖|金门',
    '东京|大阪|京都|名古屋|福冈|札幌|首尔|釜山|曼谷|新加坡|吉隆坡|伦敦|巴黎|柏林|法兰克福|汉堡|鹿特丹|纽约|洛杉矶|旧金山|西雅图|温哥华|雪梨|悉尼|迪拜|杜拜',
  ],
  breaks: ['[的了是为在由给到至于往从和与或及也都还就已将会把被您你我他她它这那个们请可能要有没不吗呢]'],
  from: ['[从由自]'],
  to: ['[到至往]'],
  agent: ['由'],
  through: ['联[络系]|找|[询去]问|代[理班课]|如果|不在'],
  back: ['[回返]'],
  where: ['哪|地[点址]'],
};
