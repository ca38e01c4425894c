package sink

var payments = []Sink{
	provider(Payment, "api.stripe.com", `stripe|(charge|paymentintent|refund|payout|transfer)service`),
	{Kind: Payment, Host: "api.stripe.com", calls: `^github\.com/stripe/stripe-go.*(/\w+[a-z]|\.[a-z]+s)\.New$`},
	provider(Payment, "api.paypal.com", `paypal\w*`),
	provider(Payment, "api.braintreegateway.com", `braintree\w*`),
	provider(Payment, "checkout.adyen.com", `adyen`),
	provider(Payment, "connect.squareup.com", `square|squareup`),
	provider(Payment, "api.mollie.com", `mollie`),
	provider(Payment, "api.razorpay.com", `razorpay`),
	provider(Payment, "api.gocardless.com", `gocardless\w*`),
	provider(Payment, "api.paddle.com", `paddle\w*`),
	provider(Payment, "chargebee.com", `chargebee`),
	{Kind: Payment, calls: `(^|\.)(omnipay\b.*\.send|activemerchant\b.*\.(purchase|authorize|capture|refund)|billable\.(charge|refund))$`},
}
