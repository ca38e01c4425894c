package sink

// services are other outside systems, which a team shares.
var services = []Sink{
	provider(Webhook, "slack.com", `slack\w*`),
	provider(Webhook, "discord.com", `discord\w*`),
	provider(Request, "api.telegram.org", `(node-)?telegram\w*|telegraf`),
	provider(Request, "fcm.googleapis.com", `firebase[-_.]admin\b.*messaging|firebasemessaging`),
	provider(Request, "api.github.com", `octokit|go-github`),
	provider(Request, "api.segment.io", `analytics-node|segmentio/analytics-go`),
	provider(Request, "api.hubapi.com", `hubspot`),
	provider(Request, "api.pagerduty.com", `(go-)?pagerduty`),
	provider(Request, "api.openai.com", `(go-)?openai`),
	provider(Request, "amazonaws.com", `aws-sdk|boto3|aws|amazonaws|awssdk|i?amazons3\w*`),
}
