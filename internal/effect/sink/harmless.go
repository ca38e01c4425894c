package sink

// Opaque reports whether a call runs something that is chosen at run time.
var Opaque = Pattern(`^(eval|exec|system|shell_exec|passthru|popen|proc_open|spawn|call_user_func\w*|__import__|Function)$|` +
	`^(os/exec|child_process|subprocess|execa|Open3|plugin|importlib|vm)\.|^os\.(system|popen|exec\w+|spawn\w+|StartProcess)$|` +
	`^reflect\..*\.Call$|\.(public_send|__send__|constantize|instance_eval|const_get|DynamicInvoke)$|\.get(Declared)?Method\.invoke$|reflect\.Method\.invoke$|^Method(Info)?\.invoke$|` +
	`(^|\.)(Runtime\.getRuntime\.exec|ProcessBuilder\b.*\.start|Process\.Start|Artisan\.(call|queue)|call_command)$`)

// HarmlessLibrary reports whether a name is in a library that sends nothing but
// through its sinks: a standard library, a web framework, a database's driver, a common utility.
var HarmlessLibrary = Pattern(`^(` +
	// Go
	`(archive|bufio|bytes|cmp|compress|container|context|crypto|database|embed|encoding|errors|fmt|hash|html|image|io|iter|log|maps|math|mime|net|os|path|reflect|regexp|runtime|slices|sort|strconv|strings|sync|text|time|unicode)|` +
	`github\.com/(go-chi|gin-gonic|gin-contrib|labstack|gorilla|gofiber|julienschmidt|google/uuid|jmoiron|jackc|lib/pq|mattn|go-sql-driver|redis|go-redis|sirupsen|rs|pkg/errors|go-playground|golang-jwt|shopspring|spf13|samber|prometheus)|` +
	`gorm\.io|go\.uber\.org|golang\.org/x|go\.mongodb\.org|go\.etcd\.io/bbolt|gopkg\.in/yaml|go\.opentelemetry\.io|` +
	// JavaScript
	`fs|url|util|events|stream|buffer|assert|querystring|https?|zlib|timers|express[\w-]*|koa[\w-]*|@koa|fastify[\w-]*|@fastify|hono|@hapi|next|next-auth|react[\w-]*|@nestjs/(common|core|config|typeorm|mongoose|sequelize|jwt|passport|swagger)|` +
	`body-parser|cookie[\w-]*|cors|helmet|morgan|multer|passport[\w-]*|csurf|http-errors|http-status[\w-]*|@prisma|sequelize|mongoose|mongodb|knex|typeorm|drizzle-orm|pg|mysql2?|(better-)?sqlite3?|lowdb|(io)?redis|` +
	`lodash|ramda|uuid|nanoid|dayjs|moment|date-fns|luxon|zod|joi|yup|ajv|validator|class-(validator|transformer)|bcrypt(js)?|argon2|jsonwebtoken|jose|winston|pino|debug|dotenv|config|rxjs|ejs|pug|handlebars|marked|slugify|` +
	// Python
	`abc|asyncio|base64|collections|contextlib|copy|csv|dataclasses|datetime|decimal|email|enum|functools|hashlib|hmac|itertools|json|logging|operator|pathlib|random|re|secrets|shutil|string|sys|tempfile|threading|concurrent|traceback|typing|urllib|warnings|zoneinfo|` +
	`django|rest_framework|flask|flask_(sqlalchemy|login|wtf|restful|restx|cors|jwt_extended|mail)|werkzeug|wtforms|fastapi|starlette|pydantic\w*|sqlalchemy|sqlmodel|psycopg2?|pymongo|peewee|marshmallow|jinja2|jwt|passlib|yaml|pytz|dateutil|structlog|requests|httpx|` +
	// Java, C# and PHP
	`javax?|jakarta|lombok|org\.(springframework|slf4j|hibernate|modelmapper|mapstruct|apache\.(commons\.lang3?|logging))|com\.(fasterxml|google\.(common|gson)|sun\.net)|reactor|` +
	`System|Microsoft|Newtonsoft|AutoMapper|Dapper|Serilog|FluentValidation|Illuminate|Symfony|Doctrine|Psr|Slim|Carbon|Monolog|Ramsey|Inertia|Twig` +
	`)($|[./])`)

// SoundsRemote reports whether something that could not be found is named like a way out of the process.
var SoundsRemote = Pattern(`(client|service|gateway|api|sdk|notifier|publisher|producer|provider|sender|dispatcher|bus|broker|integration|connector|remote|job|worker|` +
	`mailer|sms|webhook|plugin|hook|handler|callback|listener|action|command)s?\.[^.]+$|` +
	`(^|\.)(notify|publish|dispatch|deliver|enqueue|broadcast|sync|charge|refund|fulfil|perform|trigger|process)[^.]*$`)

// Ordinary reports whether a method's name is one that collections, strings, responses, loggers and databases have.
var Ordinary = Pattern(`(^|\.)((get|set|is|has|to|find|count|exists|parse|format|with|add|remove|delete|save|insert|update|select|query|order|sort|index|try|read|log|write|valid|first|last|as|or|from)\w*|` +
	`create|destroy|build|new|make|len|length|size|append|push|pop|shift|unshift|put|clear|copy|clone|close|cap|min|max|sum|abs|round|keys|values?|items|entries|` +
	`map|filter|reduce|each\w*|foreach|some|every|any|all|where|include\w*|contains\w*|equals?\w*|join|split|trim\w*|[lr]?strip|lower|upper|replace\w*|slice|splice|concat|starts?_?with|ends?_?with|match\w*|test|` +
	`string|str|int\d*|float\d*|bool|error\w*|err|warn\w*|info\w*|debug\w*|print\w*|json|status\w*|render|redirect\w*|end|next|then|catch|finally|stream|collect|of|now|lock|unlock|rlock|runlock|` +
	`exec\w*|scan|begin\w*|commit|rollback|flush|persist|merge|transaction|prepare|run|fetch\w*|cursor|refresh|reload|encode|decode|present|blank|nil|empty|id|name|extend|done|wait)[?!]?$`)

// suggestions tell what is sent from the names and addresses round a call.
var suggestions = []struct {
	kind    Kind
	matches func(string) bool
}{
	{Webhook, Pattern(`hook|slack`)},
	{SMS, Pattern(`(^|[^a-z])sms|(?-i:Sms|SMS)|twilio|nexmo|vonage`)},
	{Payment, Pattern(`payment|payout|(^|[^a-z])(pay|psp|charges?|refunds?)([^a-z]|$)|stripe|paypal|adyen|braintree`)},
	{Mail, Pattern(`mail|smtp|sendgrid|postmark`)},
}

// Suggest tells what a request carries from the words in its address.
func Suggest(words string) Kind {
	for _, s := range suggestions {
		if s.matches(words) {
			return s.kind
		}
	}
	return Request
}

var sendsByName = Pattern(`(mail|smtp|sms|webhook)\w*\.(send|deliver|post|fire|trigger|dispatch|call|notify)[^.]*$|` +
	`(^|\.)(send|deliver|post|fire|trigger|dispatch)\w*(mail|sms|webhook)[^.]*$|(payment|gateway|billing)\w*\.(charge|refund|capture|pay)[^.]*$`)

// ByName guesses from its name alone what a call sends, when its code is not there to read.
func ByName(name string) (Sink, bool) {
	if !sendsByName(name) {
		return Sink{}, false
	}
	if kind := Suggest(name); kind != Request {
		return Sink{Kind: kind}, true
	}
	return Sink{Kind: Payment}, true
}

// Predeclared reports whether a name starts with one that Go, JavaScript or Python gives every file.
var Predeclared = Pattern(`^(append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print(ln)?|recover|u?int\d*|float\d*|string|byte|rune|bool|error|any|` +
	`Array|Boolean|BigInt|Buffer|Date|\w*Error|Intl|JSON|Map|Math|Number|Object|Promise|RegExp|Set|Symbol|URL|URLSearchParams|Weak\w+|Response|Request|Headers|FormData|Blob|Text\w+coder|Abort\w+|Uint8Array|` +
	`console|process|crypto|performance|globalThis|parse(Int|Float)|is(NaN|Finite)|(en|de)codeURI\w*|(set|clear)(Timeout|Interval|Immediate)|queueMicrotask|structuredClone|atob|btoa|` +
	`abs|all|bytes|callable|chr|dict|divmod|enumerate|filter|format|frozenset|(has|set|get)attr|hash|hex|id|isinstance|issubclass|iter|list|next|open|ord|pow|range|repr|reversed|round|slice|sorted|str|sum|super|tuple|type|vars|zip|` +
	`\w*Exception|assert|del|in|if|for|pass|break|continue|yield|void)($|\.)`)
