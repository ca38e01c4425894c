package sink

const verbs = `(get|head|post|put|patch|delete|request)`

// requests are HTTP clients and sockets.
var requests = addressed(
	// Go
	`^net/http\.((Default)?(Client|Transport)\.)?(Get|Head|Post|PostForm|Do|RoundTrip)$`,
	`(go-resty/resty|imroc/req|go-retryablehttp|gorequest)\b.*\.(get|head|post|put|patch|delete|execute|send|do)$`,
	`^(net|crypto/tls)\.(Dialer\.)?Dial(Context|Timeout|TCP|WithDialer)?$|^google\.golang\.org/grpc\.(Dial\w*|NewClient)$`,
	// JavaScript
	`^((globalThis|window|global)\.)?fetch$`,
	`^(node-fetch|cross-fetch|isomorphic-\w*fetch|undici|axios|got|ky|superagent|needle|request|request-promise(-native)?|ofetch)(\.(create|extend))?(\.(`+verbs+`|fetch))?$`,
	`^https?\.(request|get)$|^(net|tls)\.(connect|createConnection)$|^@nestjs/axios\.HttpService\.(axiosRef\.)?`+verbs+`$`,
	// Python
	`^(requests|httpx|aiohttp|urllib3)\.((Session|(Async)?Client|ClientSession|PoolManager)\.)?(`+verbs+`|send|stream)$`,
	`^urllib2?\.(request\.)?(urlopen|build_opener\.open)$|^http\.client\.HTTPS?Connection\.request$|^socket\.(create_connection|socket\.connect)$`,
	// Ruby
	`^Net\.HTTP\.((new|start)\.)?(`+verbs+`|post_form|get_response|start)$|^(URI|OpenURI)\.open$`,
	`^(HTTParty|Faraday|RestClient|Excon|Typhoeus|HTTPX?)\.((new|headers|auth|timeout|basic_auth|Request|Resource)\.)*(`+verbs+`|execute)$`,
	// Java and C#
	`(^|\.)Rest(Template|Operations)(Builder\..*build)?\.(exchange|execute|put|delete|(get|post|patch)For\w+)$`,
	`(^|\.)(Web|Rest)Client\b.*\.uri$|(^|\.)WebClient\.(Upload|Download)\w+$`,
	`(^|\.)(I|Ok|Closeable)?HttpClient(s|Factory)?\.((newHttpClient|newBuilder\b.*build|Builder\b.*build|createDefault|CreateClient)\.)?(send|execute|newCall|`+verbs+`)(AsJson|FromJson|String|Stream|ByteArray)?(Async)?$`,
	`(^|\.)(URL|toURL)\.open(Connection|Stream)$|(^|\.)RestClient\.(execute\w*|(post|put)\w*async)$|(^|\.)ClientBuilder\b.*\.target$|(^|\.)WebRequest\.Create$`,
	// PHP
	`^(curl_exec|fsockopen|wp_remote_(get|post|request))$`,
	`(^|facades\.)Http\.((with\w+|as\w+|accept\w*|timeout|retry|baseUrl|attach|throw)\.)*(`+verbs+`|send)$`,
	`(^GuzzleHttp\.Client(Interface)?|HttpClientInterface|HttpClient\.create|^Psr\.Http\.Client\.\w+)\.(`+verbs+`|send|sendRequest)(Async)?$`,
)

func addressed(calls ...string) []Sink {
	var all []Sink
	for _, c := range calls {
		all = append(all, Sink{Kind: Request, Addressed: true, calls: c})
	}
	return all
}

// Fetches reports whether a client's call is a GET by its name.
var Fetches = Pattern(`\.(get|head)[^.]*(\.uri)?$|\.openStream$`)

// FetchesByDefault reports whether a client's call is a GET unless it is given a method or a body.
var FetchesByDefault = Pattern(`(fetch|urlopen|\.do|\.request|^axios|^got)$`)
